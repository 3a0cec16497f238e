import clsx from "clsx";
import { AudioLines, CloudOff, Ellipsis, Pause, Play, ThumbsDown } from "lucide-react";
import type { MouseEvent } from "react";
import { commands, type Track, type TrackId } from "@/backend";
import { artOf, Cover, IconButton } from "@/design";
import { usePlayer } from "@/features/player/status";
import { LikeButton } from "./buttons";
import { type Column, duration } from "./columns";
import { ArtistLinks } from "./links";
import { t } from "./strings";
import styles from "./table.module.css";
import { useTrack } from "./useTrack";

interface CellsProps {
  id: TrackId | undefined;
  row: number;
  art?: boolean;
  trackNumbers?: boolean;
  columns: Column[];
  /** Only the row under the keyboard's cursor has its buttons in the tab order. */
  focused: boolean;
  onPlay(): void;
  onMenu(event: MouseEvent): void;
}

export function TrackCells(props: CellsProps) {
  const { id, row, art } = props;
  const track = useTrack(id);
  const current = usePlayer((status) => status.track === id);
  if (!track) {
    return (
      <div role="gridcell" className={styles.absent}>
        {track === null ? t("gone") : <span />}
      </div>
    );
  }
  const tabIndex = props.focused ? 0 : -1;
  return (
    <>
      <div role="gridcell" className={clsx(styles.position, art && styles.sleeve)}>
        {art && <Cover art={artOf(track)} size={36} />}
        {current ? (
          <AudioLines />
        ) : (
          !art && <span>{props.trackNumbers ? track.track_no : row + 1}</span>
        )}
        <PlayButton track={track} current={current} onPlay={props.onPlay} />
      </div>
      <TitleCell track={track} current={current} credited={art} />
      {props.columns.map((column) => (
        <Cell key={column.id} {...{ column, track, row }} />
      ))}
      <div role="gridcell" className={styles.actions}>
        <LikeButton track={track} tabIndex={tabIndex} />
        <IconButton icon={Ellipsis} label={t("more")} tabIndex={tabIndex} onClick={props.onMenu} />
      </div>
      <Cell column={duration} {...{ track, row }} />
    </>
  );
}

function PlayButton(props: { track: Track; current: boolean; onPlay(): void }) {
  const playing = usePlayer((status) => props.current && status.state === "playing");
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={playing ? t("pause") : t("playTrack", { title: props.track.title })}
      onClick={props.current ? () => commands.togglePlayback() : props.onPlay}
    >
      {playing ? <Pause /> : <Play />}
    </button>
  );
}

export function TitleCell(props: { track: Track; current: boolean; credited?: boolean }) {
  const { track } = props;
  const faded = !track.available || track.disliked;
  return (
    <div role="gridcell" className={styles.title}>
      <div
        className={clsx(props.current && styles.current, faded && "muted")}
        title={track.available ? track.title : t("unavailable")}
      >
        <span className="one-line" data-title>
          {track.title}
        </span>
        {!track.available && <CloudOff aria-label={t("unavailable")} />}
        {track.disliked && <ThumbsDown aria-label={t("dislike")} />}
      </div>
      {props.credited && (
        <small>
          <ArtistLinks track={track} />
        </small>
      )}
    </div>
  );
}

function Cell({ column, track, row }: { column: Column; track: Track; row: number }) {
  const content = column.cell(track, row);
  return (
    <div role="gridcell" className={clsx(styles.cell, column.numeric && styles.numeric)}>
      {typeof content === "string" ? (
        <span className="one-line" title={content}>
          {content}
        </span>
      ) : (
        content
      )}
    </div>
  );
}
