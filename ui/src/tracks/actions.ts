/** What can be done to tracks, from any menu or button. */

import { commands, type Track, type TrackId } from "@/backend";
import { toast } from "@/design";
import { trackCount } from "@/i18n/format";
import { t } from "./strings";

/** Replaces the queue, and starts at `ids[start]`. */
export function play(ids: readonly TrackId[], start = 0) {
  return commands.play([...ids], start);
}

export async function shuffle(ids: readonly TrackId[]) {
  await commands.setShuffle(true);
  await play(ids, Math.floor(Math.random() * ids.length));
}

export async function playNext(ids: readonly TrackId[]) {
  await commands.playNext([...ids]);
  toast(t("queuedNext", { tracks: trackCount(ids.length) }));
}

export async function append(ids: readonly TrackId[]) {
  await commands.enqueue([...ids]);
  toast(t("queued", { tracks: trackCount(ids.length) }));
}

export function toggleLike(track: Track) {
  return commands.rate([track.id], track.liked ? "clear" : "like");
}

export async function save(ids: TrackId[]) {
  await commands.rate(ids, "save");
  toast(t("saved", { tracks: trackCount(ids.length) }));
}

/** Dislikes or rests the tracks, with an Undo that also gives back their likes. */
export async function turnAway(ids: TrackId[], how: "dislike" | "later") {
  const liked = (await commands.tracks(ids)).filter((track) => track.liked).map(({ id }) => id);
  await commands.rate(ids, how);
  toast(t(how === "later" ? "resting" : "disliked", { tracks: trackCount(ids.length) }), {
    label: t("undo"),
    async run() {
      await commands.rate(ids, "clear");
      if (liked.length > 0) await commands.rate(liked, "like");
    },
  });
}
