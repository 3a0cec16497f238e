import { expect, test } from "vitest";
import type { Label, Track } from "@/backend";
import { draftOf, editOf } from "./draft";

const labels: Label[] = [
  { facet: "genre", name: "jazz", source: "inferred", confidence: 0.8 },
  { facet: "mood", name: "Calm", source: "file", confidence: 1 },
];
const track = { title: "Harbour", artists: ["Ada"], album: "Quay", year: 1999 } as Track;
const one = draftOf({ track, labels });

test("fields of several tracks that are empty again change nothing", () => {
  const touched = { album: " ", year: "", artists: [], mood: [], genre: ["Folk"] };
  expect(editOf({}, touched, [])).toStrictEqual({ labels: { genre: ["Folk"] } });
});

test("a field of several tracks is cleared only when that is asked for", () => {
  expect(editOf({}, {}, ["album", "year", "artists", "mood"])).toStrictEqual({
    album: "",
    year: 0,
    artists: [],
    labels: { mood: [] },
  });
});

test("one track's edit holds only what differs, and no inferred label", () => {
  expect(editOf(one, { ...one, artists: ["Ada"], mood: ["Calm"] }, [])).toStrictEqual({});
  const draft = { ...one, album: "", genre: [...(one.genre ?? []), "Folk"] };
  expect(editOf(one, draft, [])).toStrictEqual({ album: "", labels: { genre: ["Folk"] } });
});
