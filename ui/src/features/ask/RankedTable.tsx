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

function stageColumns(tracks: RankedTrack[]): Column[] {
  const stages = new Set(tracks.flatMap((track) => track.stages.map(({ stage }) => stage)));
  return [...stages].map((stage) => ({
    id: stage,
    title: () => stage,
    width: "minmax(0, 60px)",
    numeric: true,
    cell: (_, row) => tracks[row]?.stages.find((each) => each.stage === stage)?.score.toFixed(2),
  }));
}
