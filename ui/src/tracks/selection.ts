/** Which rows of a list are chosen. It holds positions, since one track may be listed twice. */

export interface Selection {
  rows: ReadonlySet<number>;
  /** Where the keyboard is; -1 before it has been anywhere. */
  cursor: number;
  /** The fixed end of a range. */
  anchor: number;
}

export const NOTHING: Selection = { rows: new Set(), cursor: -1, anchor: -1 };

export function only(row: number): Selection {
  return { rows: new Set([row]), cursor: row, anchor: row };
}

export function toggled({ rows }: Selection, row: number): Selection {
  const next = new Set(rows);
  if (!next.delete(row)) next.add(row);
  return { rows: next, cursor: row, anchor: row };
}

export function extended(selection: Selection, row: number): Selection {
  const anchor = selection.anchor < 0 ? row : selection.anchor;
  const first = Math.min(anchor, row);
  const rows = Array.from({ length: Math.abs(row - anchor) + 1 }, (_, step) => first + step);
  return { rows: new Set(rows), cursor: row, anchor };
}

export function everything(selection: Selection, count: number): Selection {
  return { ...selection, rows: new Set(Array(count).keys()) };
}

export function inOrder({ rows }: Selection): number[] {
  return [...rows].sort((a, b) => a - b);
}

/** The same items, wherever they now are in a list that was sorted, filtered or edited. */
export function followed<T>(selection: Selection, before: readonly T[], after: readonly T[]) {
  if (selection.cursor < 0 && selection.rows.size === 0) return selection;
  const positions = new Map(after.map((item, row) => [item, row]));
  const find = (row: number) =>
    after[row] === before[row] && row < after.length ? row : positions.get(before[row] as T);
  const cursor = find(selection.cursor) ?? Math.min(selection.cursor, after.length - 1);
  return {
    rows: new Set([...selection.rows].map(find).filter((row) => row !== undefined)),
    cursor,
    anchor: find(selection.anchor) ?? cursor,
  };
}

/** `items` with those at `rows` gathered just before the position `before`. */
export function moved<T>(items: readonly T[], rows: readonly number[], before: number): T[] {
  const taken = new Set(rows);
  return [
    ...items.filter((_, row) => row < before && !taken.has(row)),
    ...items.filter((_, row) => taken.has(row)),
    ...items.filter((_, row) => row >= before && !taken.has(row)),
  ];
}
