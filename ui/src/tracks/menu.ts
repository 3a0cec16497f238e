/** The menu of any track, anywhere. A feature adds its entries here, one line each. */

import {
  BookmarkPlus,
  Clock,
  Disc3,
  Heart,
  HeartOff,
  ListEnd,
  ListStart,
  MicVocal,
  Play,
  ThumbsDown,
} from "lucide-react";
import type { Track, TrackId } from "@/backend";
import type { MenuItem, MenuSections } from "@/design";
import { addToItem } from "@/features/collections/actions";
import { detailItems } from "@/features/details/menu";
import { exploreItem } from "@/features/graph/menu";
import { journeyFromItem } from "@/features/journeys/actions";
import { radioItem } from "@/features/radio/menu";
import { similarItem } from "@/features/similar/menu";
import { go } from "@/frame";
import { append, play, playNext, rate } from "./actions";
import { t } from "./strings";
import { knownTrack } from "./useTrack";

export function trackMenu(ids: TrackId[]): MenuSections {
  const one = ids.length === 1 && (knownTrack(ids[0]) ?? false);
  return [
    [
      { label: t("play"), icon: Play, run: () => play(ids) },
      { label: t("playNext"), icon: ListStart, run: () => playNext(ids) },
      { label: t("append"), icon: ListEnd, run: () => append(ids) },
    ],
    [
      one && radioItem({ kind: "track", id: one.id }),
      one && journeyFromItem(one),
      one && similarItem(one),
      one && exploreItem({ kind: "track", id: one.id }),
    ],
    [
      likeItem(ids),
      { label: t("save"), icon: BookmarkPlus, run: () => rate(ids, "saved") },
      addToItem(ids),
      { label: t("later"), icon: Clock, run: () => rate(ids, "resting") },
      dislikeItem(ids),
    ],
    [one && albumItem(one), one && artistItem(one)],
    detailItems(ids),
  ];
}

function likeItem(ids: TrackId[]): MenuItem {
  return ids.every((id) => knownTrack(id)?.liked)
    ? { label: t("unlike"), icon: HeartOff, run: () => rate(ids, "unliked") }
    : { label: t("like"), icon: Heart, run: () => rate(ids, "liked") };
}

function dislikeItem(ids: TrackId[]): MenuItem {
  return ids.every((id) => knownTrack(id)?.disliked)
    ? { label: t("undislike"), icon: ThumbsDown, run: () => rate(ids, "undisliked") }
    : { label: t("dislike"), icon: ThumbsDown, run: () => rate(ids, "disliked") };
}

function albumItem({ album_id: id }: Track): MenuItem | false {
  const label = t("goToAlbum");
  return id !== null && { label, icon: Disc3, run: () => go({ view: "album", id }) };
}

function artistItem({ artist_ids, artists }: Track): MenuItem | false {
  const each = artist_ids.map((id, position) => ({
    label: artists[position] ?? "",
    run: () => go({ view: "artist", id }),
  }));
  const action = each.length === 1 ? { run: each[0]?.run } : { submenu: [each] };
  return each.length > 0 && { label: t("goToArtist"), icon: MicVocal, ...action };
}
