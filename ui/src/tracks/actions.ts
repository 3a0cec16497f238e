/** What can be done to tracks, from any menu or button. */

import { commands, type Start, type Track, type TrackId } from "@/backend";
import { toast } from "@/design";
import { keepUndo, offerUndo } from "@/features/undo/undo";
import { facts, trackCount } from "@/i18n/format";
import { t } from "./strings";

/** Replaces the queue. `place` is that of a track that was picked, which plays even if disliked. */
export function play(ids: readonly TrackId[], place?: number) {
  return playFrom(ids, place === undefined ? { kind: "first" } : { kind: "picked", place });
}

export async function shuffle(ids: readonly TrackId[]) {
  await commands.setShuffle(true);
  await playFrom(ids, { kind: "random" });
}

async function playFrom(ids: readonly TrackId[], start: Start) {
  const note = leftOut(ids, await commands.play([...ids], start));
  // Picking a row is too common a thing to be told about every time.
  if (note && start.kind !== "picked") toast(note);
}

export async function playNext(ids: readonly TrackId[]) {
  const queued = await commands.playNext([...ids]);
  toast(facts(t("queuedNext", { tracks: trackCount(queued) }), leftOut(ids, queued)));
}

export async function append(ids: readonly TrackId[]) {
  const queued = await commands.enqueue([...ids]);
  toast(facts(t("queued", { tracks: trackCount(queued) }), leftOut(ids, queued)));
}

function leftOut(ids: readonly TrackId[], queued: number): string | false {
  return queued < ids.length && t("leftOut", { tracks: trackCount(ids.length - queued) });
}

export async function toggleLike({ id, liked }: Track) {
  const act = await commands.rate([id], liked ? "neutral" : "like");
  keepUndo(t(liked ? "unliked" : "liked", { tracks: trackCount(1) }), act);
}

/** Each way to rate tracks, by the string that says that it was done. */
const RATINGS = {
  liked: "like",
  unliked: "neutral",
  saved: "save",
  disliked: "dislike",
  undisliked: "neutral",
  resting: "later",
} as const;

/** Its Undo also gives back the tracks' former verdicts, and their places in the queue. */
export async function rate(ids: TrackId[], done: keyof typeof RATINGS) {
  const act = await commands.rate(ids, RATINGS[done]);
  offerUndo(t(done, { tracks: trackCount(ids.length) }), act);
}
