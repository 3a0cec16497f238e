import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type CSSProperties, useState } from "react";
import type { Sort, TrackId } from "@/backend";
import { type MenuItem, useWidth } from "@/design";
import { usePageScroll, usePageScroller } from "@/frame";
import { play } from "./actions";
import { type Column, duration, columns as standard } from "./columns";
import { trackMenu } from "./menu";
import { t } from "./strings";
import { TrackCells } from "./TrackCells";
import styles from "./table.module.css";
import { useRows } from "./useRows";

const HEADER_PX = 32;

export interface TrackTableProps {
  /** Names the table for a screen reader. */
  label: string;
  /** Any number of them: only the rows in sight are fetched and drawn. Keep the array stable. */
  ids: readonly TrackId[];
  /** 48 px rows with a cover, and the artist under the title. Otherwise 32 px. */
  art?: boolean;
  columns?: Column[];
  /** Numbers rows as their album does, rather than by position. */
  trackNumbers?: boolean;
  headless?: boolean;
  sort?: Sort | null;
  /** Makes the headers sort. A third click gives `null`, the list's own order. */
  onSort?(sort: Sort | null): void;
  /** By default, plays the list from that row. */
  onPlay?(row: number): void;
  /** The Delete key. */
  onRemove?(rows: number[]): void;
  /** Lets rows be dragged, or moved with Alt and an arrow. See `moved`. */
  onMove?(rows: number[], before: number): void;
  /** This table's own entries, after the usual ones. */
  menu?(ids: TrackId[], rows: number[]): (MenuItem | false)[];
}

/** A list of tracks that scrolls with its page. */
export function TrackTable(props: TrackTableProps) {
  const { ids, art, onPlay = (row) => play(ids, row) } = props;
  const [body, setBody] = useState<HTMLElement | null>(null);
  const width = useWidth(body);
  const wanted = props.columns ?? (art ? [standard.album] : [standard.artist, standard.album]);
  const columns = wanted.filter(({ from = 0 }) => width >= from);
  const rowHeight = art ? 48 : 32;
  const page = usePageScroll(body);
  const virtual = useVirtualizer({
    ...page,
    count: ids.length,
    estimateSize: () => rowHeight,
    overscan: 10,
    scrollPaddingStart: HEADER_PX,
  });
  const rows = useRows({
    keys: ids,
    body,
    scroller: usePageScroller(),
    rowHeight,
    reveal: (row) => virtual.scrollToIndex(row),
    open: onPlay,
    remove: props.onRemove,
    move: props.onMove,
    menu(chosen) {
      const tracks = chosen.flatMap((row) => ids[row] ?? []);
      return [...trackMenu(tracks), props.menu?.(tracks, chosen) ?? []];
    },
  });
  const lead = art ? 36 : Math.max(24, String(ids.length).length * 8);
  const template = `${lead}px 4fr ${columns.map((each) => each.width).join(" ")} 56px 52px`;

  return (
    <div
      role="grid"
      aria-label={props.label}
      aria-rowcount={ids.length + 1}
      className={styles.table}
      style={{ "--columns": template, "--row": `${rowHeight}px` } as CSSProperties}
      {...rows.listProps}
    >
      {!props.headless && <Header {...props} columns={columns} />}
      <div ref={setBody} className={styles.body} style={{ height: ids.length * rowHeight }}>
        {virtual.getVirtualItems().map(({ index }) => (
          <div
            key={index}
            role="row"
            aria-rowindex={index + 2}
            className={styles.row}
            style={{ top: index * rowHeight }}
            {...rows.rowProps(index)}
          >
            <TrackCells
              id={ids[index]}
              row={index}
              {...{ art, columns }}
              trackNumbers={props.trackNumbers}
              focused={index === rows.cursor}
              onPlay={() => onPlay(index)}
              onMenu={(event) => rows.showMenu(event, index)}
            />
          </div>
        ))}
        {rows.dropAt !== undefined && (
          <div className={styles.drop} style={{ top: rows.dropAt * rowHeight }} />
        )}
      </div>
    </div>
  );
}

function Header({ columns, ...table }: TrackTableProps & { columns: Column[] }) {
  const title = { id: "title", title: () => t("title"), sortBy: "title" } as const;
  return (
    <div role="row" aria-rowindex={1} className={styles.header}>
      <div role="columnheader" className={styles.position}>
        {!table.art && "#"}
      </div>
      {[title, ...columns].map((column) => (
        <Heading key={column.id} column={column} {...table} />
      ))}
      <div role="columnheader" aria-label={t("more")} />
      <Heading column={duration} {...table} />
    </div>
  );
}

type HeadingProps = TrackTableProps & { column: Pick<Column, "title" | "sortBy" | "numeric"> };

function Heading({ column, sort, onSort }: HeadingProps) {
  const by = column.sortBy;
  const active = sort && sort.by === by ? sort : undefined;
  const name = <span className="one-line">{column.title()}</span>;
  return (
    <div
      role="columnheader"
      className={clsx(column.numeric && styles.numeric)}
      aria-sort={active && (active.descending ? "descending" : "ascending")}
      title={column.title()}
    >
      {by && onSort ? (
        <button
          type="button"
          onClick={() => onSort(active?.descending ? null : { by, descending: !!active })}
        >
          {name}
          {active && (active.descending ? <ChevronDown /> : <ChevronUp />)}
        </button>
      ) : (
        name
      )}
    </div>
  );
}
