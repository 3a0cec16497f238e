/** What the field offers for what has been typed. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { History, ListFilter, type LucideIcon, MessageSquareText } from "lucide-react";
import { type AlbumId, type ArtistId, commands, type TrackId } from "@/backend";
import type { Art } from "@/design";
import { examples, useConversations } from "@/features/ask/Conversations";
import { ask } from "@/features/ask/turn";
import { go } from "@/frame";
import { facts, trackCount } from "@/i18n/format";
import { play, trackIds } from "@/tracks";
import { t } from "./strings";

const MOST_TRACKS = 5;
const MOST_NAMES = 2;
const MOST_IDEAS = 4;

export type Offer = { group?: string; hint?: string; run(): unknown } & (
  | { track: TrackId }
  | { icon: LucideIcon; label: string }
  | { art: Art; round?: boolean; label: string; detail: string }
);

async function search(text: string) {
  const [tracks, artists, albums] = await Promise.all([
    trackIds({ kind: "all" }, text),
    commands.findArtists(text).then((ids) => Promise.all(ids.slice(0, MOST_NAMES).map(artist))),
    commands.findAlbums(text).then((ids) => Promise.all(ids.slice(0, MOST_NAMES).map(album))),
  ]);
  return { tracks, names: [...artists, ...albums] };
}

async function artist(id: ArtistId): Promise<Offer> {
  const { name, cover } = await commands.artist(id);
  const run = () => go({ view: "artist", id });
  return { art: { track: cover }, round: true, label: name, detail: t("artist"), run };
}

async function album(id: AlbumId): Promise<Offer> {
  const found = await commands.album(id);
  const [art, detail] = [{ track: found.cover, album: id }, facts(t("album"), found.artist)];
  return { art, label: found.title, detail, run: () => go({ view: "album", id }) };
}

export function useOffers(text: string, following: boolean): Offer[] {
  const conversations = useConversations().data ?? [];
  const { data } = useQuery({
    queryKey: ["library", "search", text],
    queryFn: () => (text ? search(text) : null),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const asking = (label: string) => ({ icon: MessageSquareText, label, run: () => ask(label) });

  if (!text) {
    return [
      ...conversations.slice(0, MOST_IDEAS).map(({ id, title }) => ({
        group: t("recent"),
        icon: History,
        label: title,
        run: () => go({ view: "ask", conversation: id }),
      })),
      ...examples()
        .slice(0, MOST_IDEAS)
        .map((example) => ({ ...asking(example), group: t("ideas") })),
    ];
  }
  const { tracks: found = [], names = [] } = data ?? {};
  const group = t("tracks");
  const showAll = {
    group,
    icon: ListFilter,
    label: t("showAll", { tracks: trackCount(found.length) }),
    run: () => go({ view: "tracks", search: text }),
  };
  const opening = names.map((name) => ({ ...name, group, hint: t("open") }));
  // An album is also found by its tracks, and then comes after them.
  const isNamed = (offer: Offer) =>
    "label" in offer && offer.label.toLowerCase().includes(text.toLowerCase());
  return [
    { ...asking(text), hint: t(following ? "refine" : "ask") },
    ...opening.filter(isNamed),
    ...found
      .slice(0, MOST_TRACKS)
      .map((track, row) => ({ group, track, hint: t("play"), run: () => play(found, row) })),
    ...opening.filter((offer) => !isNamed(offer)),
    ...(found.length > 1 ? [showAll] : []),
  ];
}
