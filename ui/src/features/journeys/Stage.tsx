import { ArrowLeftRight, Pin, PinOff, RefreshCw, Search, X } from "lucide-react";
import { useMemo } from "react";
import {
  commands,
  type Journey,
  type JourneyEdit,
  type JourneyStage,
  type JourneyTrack,
} from "@/backend";
import { Button, Chip, IconButton, type MenuItem } from "@/design";
import { keyName } from "@/i18n/format";
import { type Column, columns, TrackTable } from "@/tracks";
import styles from "./journeys.module.css";
import { t } from "./strings";
import { pickTrack } from "./TrackPicker";

export type Editor = (change: JourneyEdit) => void;

export function stepMenu({ id: track, pinned }: JourneyTrack, editor: Editor): MenuItem[] {
  async function swapForChosen() {
    const chosen = await pickTrack();
    if (chosen !== null) editor({ kind: "swap", track, with: chosen });
  }
  return [
    {
      label: t(pinned ? "unpin" : "pin"),
      icon: pinned ? PinOff : Pin,
      run: () => editor({ kind: "pin", track, pinned: !pinned }),
    },
    {
      label: t("swap"),
      icon: ArrowLeftRight,
      run: () => editor({ kind: "swap", track, with: null }),
    },
    { label: t("swapFor"), icon: Search, run: swapForChosen },
    { label: t("remove"), icon: X, run: () => editor({ kind: "remove", track }) },
  ];
}

interface StageProps {
  journey: Journey;
  stage: JourneyStage;
  index: number;
  editor: Editor;
}

export function Stage({ journey, stage, index, editor }: StageProps) {
  const { tracks } = stage;
  const ids = useMemo(() => tracks.map(({ id }) => id), [tracks]);
  const sameAsBefore = labelsOf(stage).join() === labelsOf(journey.stages[index - 1]).join();
  return (
    <section className={styles.stage} data-stage>
      <header>
        <span className="numeric">{index + 1}</span>
        <h2 className="one-line">{stage.name}</h2>
        <div>
          {!sameAsBefore && labelsOf(stage).map((label) => <Chip key={label} label={label} />)}
        </div>
        <Button
          kind="quiet"
          icon={RefreshCw}
          onClick={() => editor({ kind: "redo", stage: index })}
        >
          {t("redo")}
        </Button>
      </header>
      {tracks.length === 0 ? (
        <p className="muted">{t("emptyStage")}</p>
      ) : (
        <TrackTable
          art
          headless
          label={stage.name}
          ids={ids}
          columns={stepColumns(tracks, editor)}
          onPlay={(row) => commands.playJourney(journey.id, ids[row] ?? null)}
          onRemove={(rows) => {
            for (const track of rows.flatMap((row) => ids[row] ?? [])) {
              editor({ kind: "remove", track });
            }
          }}
          menu={(_, [row = 0, ...others]) =>
            tracks[row] && others.length === 0 ? stepMenu(tracks[row], editor) : []
          }
        />
      )}
    </section>
  );
}

function labelsOf(stage: JourneyStage | undefined): string[] {
  const labels = stage?.plan.parts.map(({ label }) => label) ?? [];
  return [...new Set(labels)].filter((label) => label && label !== stage?.name);
}

function stepColumns(tracks: JourneyTrack[], editor: Editor): Column[] {
  const tools = (track: JourneyTrack) => {
    const [pin, swap, , remove] = stepMenu(track, editor);
    return (
      <span className={styles.tools}>
        <IconButton icon={Pin} label={t("pin")} on={track.pinned} onClick={pin?.run} />
        <IconButton icon={ArrowLeftRight} label={t("swap")} onClick={swap?.run} />
        <IconButton icon={X} label={t("remove")} onClick={remove?.run} />
      </span>
    );
  };
  const column = (id: "edit" | "key", rest: Omit<Column, "id" | "title">): Column => ({
    id,
    title: () => t(id),
    ...rest,
  });
  return [
    column("edit", { width: "84px", cell: (_, row) => tracks[row] && tools(tracks[row]) }),
    column("key", { width: "72px", from: 640, cell: ({ key }) => key && keyName(key) }),
    {
      ...columns.bpm,
      width: "64px",
      from: 560,
      cell: ({ bpm }) => bpm && `${Math.round(bpm)} BPM`,
    },
    { ...columns.energy, from: 0 },
  ];
}
