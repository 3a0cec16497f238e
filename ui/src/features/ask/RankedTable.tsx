import { useMemo } from "react";
import type { RankedTrack } from "@/backend";
import { type Column, columns, TrackTable } from "@/tracks";
import { t } from "./strings";

/** Ordinary rows, each with its reason, or with what each stage of the ranking made of it. */
export function RankedTable(props: { label: string; tracks: RankedTrack[]; scores?: boolean }) {
  const { tracks } = props;
  const ids = useMemo(() => tracks.map(({ id }) => id), [tracks]);
  const why: Column = {
    id: "why",
    title: () => t("why"),
    width: "5fr",
    cell: (_, row) => tracks[row]?.reason,
  };
  const shown = props.scores ? stageColumns(tracks) : [why, { ...columns.album, from: 900 }];
  return <TrackTable label={props.label} ids={ids} art columns={shown} />;
}

const STAGES = [
  "fusion",
  "affinity",
  "semantic",
  "acoustic",
  "personal",
  "explore",
  "overlap",
  "total",
] as const;

function stageColumns(tracks: RankedTrack[]): Column[] {
  const score = (stage: string, track?: RankedTrack) =>
    stage === "total" ? track?.score : track?.stages.find((each) => each.stage === stage)?.score;
  return STAGES.map((stage) => ({
    id: stage,
    title: () => t(`stage_${stage}`),
    width: "minmax(0, 60px)",
    numeric: true,
    cell: (_, row) => score(stage, tracks[row])?.toFixed(2),
  }));
}
