import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { ListStart, Play, X } from "lucide-react";
import { type CSSProperties, useEffect, useEffectEvent, useMemo, useState } from "react";
import { commands, type QueueEntry } from "@/backend";
import { artOf, Cover, IconButton } from "@/design";
import { Sleeve } from "@/features/staging/Sleeve";
import { useStagedTags } from "@/features/staging/staging";
import { clock } from "@/i18n/format";
import { trackMenu, useTrack } from "@/tracks";
import { TitleCell } from "@/tracks/TrackCells";
import table from "@/tracks/table.module.css";
import { useRows } from "@/tracks/useRows";
import { removeEntries } from "./queue";
import styles from "./queue.module.css";
import { t } from "./strings";

const ROW_PX = 48;

export function QueueList({ entries, current }: { entries: QueueEntry[]; current: number }) {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const [body, setBody] = useState<HTMLElement | null>(null);
  const keys = useMemo(() => entries.map(({ id }) => id), [entries]);
  const virtual = useVirtualizer({
    count: keys.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_PX,
    overscan: 6,
  });
  const at = (rows: number[]) => rows.flatMap((row) => keys[row] ?? []);
  const remove = (rows: number[]) => removeEntries(at(rows));
  const move = (rows: number[], before: number) => {
    const moving = new Set(rows);
    const follower = keys.find((_, row) => row >= before && !moving.has(row));
    return commands.moveEntries(at(rows), follower ?? null);
  };
  const open = (row = 0) => at([row]).map(commands.jumpTo);
  const rows = useRows({
    ...{ keys, body, scroller, open, remove, move },
    rowHeight: ROW_PX,
    reveal: (row) => virtual.scrollToIndex(row),
    menu: (chosen) => [
      [
        { label: t("play"), icon: Play, run: () => open(chosen[0]) },
        { label: t("moveUp"), icon: ListStart, run: () => move(chosen, current + 1) },
        { label: t("remove"), icon: X, run: () => remove(chosen) },
      ],
      ...trackMenu(chosen.flatMap((row) => entries[row]?.track ?? [])).slice(1),
    ],
  });

  // Follows the music, unless the listener is at work in the list.
  const follow = useEffectEvent((list: HTMLElement) => {
    if (!list.matches(":hover")) list.scrollTop = Math.max(0, current - 1) * ROW_PX;
  });
  const playing = keys[current];
  useEffect(() => {
    if (scroller && playing !== undefined) follow(scroller);
  }, [scroller, playing]);

  return (
    <div
      ref={setScroller}
      role="grid"
      aria-label={t("queue")}
      aria-rowcount={keys.length}
      className={clsx(table.table, styles.list)}
      style={{ "--columns": "36px 1fr auto", "--row": `${ROW_PX}px` } as CSSProperties}
      {...rows.listProps}
    >
      <div ref={setBody} className={table.body} style={{ height: keys.length * ROW_PX }}>
        {virtual.getVirtualItems().map(({ index }) => (
          <div
            key={keys[index]}
            role="row"
            aria-rowindex={index + 1}
            aria-current={index === current}
            className={clsx(table.row, styles.row, index < current && styles.played)}
            style={{ top: index * ROW_PX }}
            {...rows.rowProps(index)}
          >
            <Cells
              entry={entries[index]}
              current={index === current}
              onRemove={() => remove([index])}
            />
          </div>
        ))}
        {rows.dropAt !== undefined && (
          <div className={table.drop} style={{ top: rows.dropAt * ROW_PX }} />
        )}
      </div>
    </div>
  );
}

function Cells(props: { entry?: QueueEntry; current: boolean; onRemove(): void }) {
  const track = useTrack(props.entry?.track);
  const preview = useStagedTags(props.entry?.staged ?? null);
  if (preview) {
    return (
      <>
        <Sleeve tags={preview} size={36} />
        <div role="gridcell" className="one-line">
          {preview.title}
        </div>
      </>
    );
  }
  if (!track) return <div className={table.absent}>{track === null ? t("gone") : <span />}</div>;
  return (
    <>
      <Cover art={artOf(track)} size={36} />
      <TitleCell track={track} current={props.current} credited />
      <div role="gridcell" className={styles.end}>
        <time>{track.duration_s !== null && clock(track.duration_s)}</time>
        <IconButton icon={X} label={t("remove")} tabIndex={-1} onClick={props.onRemove} />
      </div>
    </>
  );
}
