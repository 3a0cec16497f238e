/** What the field offers for what has been typed. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { History, ListFilter, type LucideIcon, MessageSquareText } from "lucide-react";
import type { TrackId } from "@/backend";
import { examples, useConversations } from "@/features/ask/Conversations";
import { ask } from "@/features/ask/turn";
import { go } from "@/frame";
import { trackCount } from "@/i18n/format";
import { play, trackIds } from "@/tracks";
import { t } from "./strings";

const MOST_TRACKS = 5;
const MOST_IDEAS = 4;

export type Offer = { group?: string; hint?: string; run(): unknown } & (
  | { track: TrackId }
  | { icon: LucideIcon; label: string }
);

export function useOffers(text: string, following: boolean): Offer[] {
  const conversations = useConversations().data ?? [];
  const { data: found = [] } = useQuery({
    queryKey: ["library", "search", text],
    queryFn: () => (text ? trackIds({ kind: "all" }, text) : []),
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
  const group = t("tracks");
  const showAll = {
    group,
    icon: ListFilter,
    label: t("showAll", { tracks: trackCount(found.length) }),
    run: () => go({ view: "tracks", search: text }),
  };
  return [
    { ...asking(text), hint: t(following ? "refine" : "ask") },
    ...found
      .slice(0, MOST_TRACKS)
      .map((track, row) => ({ group, track, hint: t("play"), run: () => play(found, row) })),
    ...(found.length > 1 ? [showAll] : []),
  ];
}
