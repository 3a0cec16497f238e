/** What the edit dialog holds, and the smallest edit that it comes to. */

import type { Edit, Facet, TrackDetails } from "@/backend";

export const FACETS: Facet[] = [
  "genre",
  "mood",
  "scenario",
  "theme",
  "language",
  "region",
  "instrument",
];

export type TextField = "title" | "album" | "year";
export type ListField = "artists" | Facet;
export type Field = TextField | ListField;
export type Draft = Partial<Record<TextField, string> & Record<ListField, string[]>>;

/** Inferred labels are left out, or saving would make them the listener's own. */
export function draftOf({ track, labels }: Pick<TrackDetails, "track" | "labels">): Draft {
  const draft: Draft = {
    title: track.title,
    artists: track.artists,
    album: track.album ?? "",
    year: String(track.year ?? ""),
  };
  for (const { facet, name, source } of labels) {
    if (source !== "inferred") draft[facet] = [...(draft[facet] ?? []), name];
  }
  return draft;
}

/**
 * Holds the fields that end up different from `initial`, and those to be `cleared`. Several tracks
 * start from an empty draft, so a field that is empty again changes nothing.
 */
export function editOf(initial: Draft, draft: Draft, cleared: readonly Field[]): Edit {
  function text(field: TextField) {
    if (cleared.includes(field)) return "";
    const value = draft[field]?.trim() ?? "";
    return value === (initial[field] ?? "") ? undefined : value;
  }
  function list(field: ListField) {
    if (cleared.includes(field)) return [];
    const value = draft[field] ?? [];
    return JSON.stringify(value) === JSON.stringify(initial[field] ?? []) ? undefined : value;
  }
  const year = text("year");
  const labels = changedOnly(Object.fromEntries(FACETS.map((facet) => [facet, list(facet)])));
  return changedOnly({
    title: text("title"),
    artists: list("artists"),
    album: text("album"),
    year: year === undefined ? undefined : Number(year),
    labels: Object.keys(labels).length > 0 ? labels : undefined,
  });
}

function changedOnly<Fields extends object>(fields: Fields): Partial<Fields> {
  const changed = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(changed) as Partial<Fields>;
}
