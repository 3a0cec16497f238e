/**
 * Reordering by pointer. HTML drag and drop will not do: on Windows the shell takes those events
 * for itself, to hear of dropped files.
 */

import { type MouseEvent, useRef, useState } from "react";

const STARTS_AFTER_PX = 5;
const SCROLLS_WITHIN_PX = 48;

interface DragOptions {
  body: HTMLElement | null;
  scroller: HTMLElement | null;
  rowHeight: number;
  count: number;
  move?(rows: number[], before: number): void;
}

export function useRowDrag({ body, scroller, rowHeight, count, move }: DragOptions) {
  const [dropAt, setDropAt] = useState<number>();
  const ended = useRef(false);

  function begin(press: MouseEvent, takeRows: () => number[]) {
    if (!body || !scroller) return;
    const listening = new AbortController();
    const { signal } = listening;
    let [y, rows] = [press.clientY, [] as number[]];
    const gap = () => {
      const row = Math.round((y - body.getBoundingClientRect().top) / rowHeight);
      return Math.max(0, Math.min(count, row));
    };
    const follow = () => {
      if (signal.aborted) return;
      const { top, bottom } = scroller.getBoundingClientRect();
      const past = Math.min(0, y - top - SCROLLS_WITHIN_PX);
      scroller.scrollTop += (past || Math.max(0, y - bottom + SCROLLS_WITHIN_PX)) / 3;
      setDropAt(gap());
      requestAnimationFrame(follow);
    };
    const onMove = (event: PointerEvent) => {
      y = event.clientY;
      if (rows.length > 0 || Math.abs(y - press.clientY) < STARTS_AFTER_PX) return;
      rows = takeRows();
      follow();
    };
    const onEnd = (event: PointerEvent) => {
      listening.abort();
      setDropAt(undefined);
      ended.current = rows.length > 0;
      if (rows.length > 0 && event.type === "pointerup") move?.(rows, gap());
    };
    ended.current = false;
    window.addEventListener("pointermove", onMove, { signal });
    window.addEventListener("pointerup", onEnd, { signal });
    window.addEventListener("pointercancel", onEnd, { signal });
  }

  /** Whether the click now arriving is only the end of a drag. */
  const justEnded = () => ended.current;

  return { dropAt, begin, justEnded };
}
