/** The pointer and the keyboard on a virtual list: choosing, opening, removing and moving rows. */

import { type KeyboardEvent, type MouseEvent, useId, useState } from "react";
import { type MenuSections, openMenu } from "@/design";
import { everything, extended, followed, inOrder, NOTHING, only, toggled } from "./selection";
import { useRowDrag } from "./useRowDrag";

const ROWS_A_PAGE = 12;

interface RowsOptions<T> {
  /** One key a row. The selection follows them when the list changes. */
  keys: readonly T[];
  /** Holds the rows, and nothing above them. */
  body: HTMLElement | null;
  scroller: HTMLElement | null;
  rowHeight: number;
  reveal(row: number): void;
  open(row: number): void;
  menu(rows: number[]): MenuSections;
  remove?(rows: number[]): void;
  move?(rows: number[], before: number): void;
}

export function useRows<T>(options: RowsOptions<T>) {
  const { keys, move } = options;
  const id = useId();
  const [selection, select] = useState(NOTHING);
  const [known, setKnown] = useState(keys);
  if (known !== keys) {
    setKnown(keys);
    select(followed(selection, known, keys));
  }
  const drag = useRowDrag({ ...options, count: keys.length });

  /** The rows that an action on `row` applies to. */
  function claim(row: number): number[] {
    if (selection.rows.has(row)) return inOrder(selection);
    select(only(row));
    return [row];
  }

  function step(event: KeyboardEvent, to: number) {
    const row = Math.max(0, Math.min(keys.length - 1, to));
    const rows = inOrder(selection);
    if (event.altKey && move && rows.length > 0) {
      const [first = 0, last = first] = [rows[0], rows.at(-1)];
      const by = row - selection.cursor;
      move(rows, Math.max(0, Math.min(keys.length, by < 0 ? first + by : last + by + 1)));
    } else {
      select(event.shiftKey ? extended(selection, row) : only(row));
    }
    options.reveal(row);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { cursor } = selection;
    const onList = event.target === event.currentTarget;
    const target = destination(event.key, cursor, keys.length);
    if (target !== undefined) step(event, target);
    else if (event.key === "a" && (event.ctrlKey || event.metaKey)) {
      select(everything(selection, keys.length));
    } else if (event.key === "Escape") select(NOTHING);
    else if (cursor < 0 || !onList) return;
    else if (event.key === "Enter") options.open(cursor);
    else if (event.key === "Delete" || event.key === "Backspace") options.remove?.(claim(cursor));
    else if (event.key === "ContextMenu" || (event.key === "F10" && event.shiftKey)) {
      const from = document.getElementById(`${id}${cursor}`) ?? event.currentTarget;
      openMenu(from, options.menu(claim(cursor)));
    } else return;
    event.preventDefault();
  }

  const showMenu = (event: MouseEvent, row: number) => openMenu(event, options.menu(claim(row)));

  return {
    showMenu,
    cursor: selection.cursor,
    /** The position that dragged rows would go before. */
    dropAt: drag.dropAt,
    listProps: {
      tabIndex: 0,
      "aria-multiselectable": true,
      "aria-activedescendant": selection.cursor < 0 ? undefined : `${id}${selection.cursor}`,
      onKeyDown,
    },
    rowProps: (row: number) => ({
      id: `${id}${row}`,
      "aria-selected": selection.rows.has(row),
      "data-cursor": row === selection.cursor || undefined,
      onClick(event: MouseEvent) {
        if (onControl(event) || drag.justEnded()) return;
        if (event.shiftKey) select(extended(selection, row));
        else select(event.ctrlKey || event.metaKey ? toggled(selection, row) : only(row));
      },
      onDoubleClick: (event: MouseEvent) => onControl(event) || options.open(row),
      onContextMenu: (event: MouseEvent) => showMenu(event, row),
      onPointerDown(event: MouseEvent) {
        if (move && event.button === 0 && !onControl(event)) drag.begin(event, () => claim(row));
      },
    }),
  };
}

function destination(key: string, cursor: number, count: number): number | undefined {
  return {
    ArrowDown: cursor + 1,
    ArrowUp: cursor - 1,
    PageDown: cursor + ROWS_A_PAGE,
    PageUp: cursor - ROWS_A_PAGE,
    Home: 0,
    End: count - 1,
  }[key];
}

function onControl(event: MouseEvent): boolean {
  return event.target instanceof Element && event.target.closest("button") !== null;
}
