import { useQuery } from "@tanstack/react-query";
import { commands, type EntryId } from "@/backend";
import { offerUndo } from "@/features/undo/undo";
import { useWindowState } from "@/frame";
import { trackCount } from "@/i18n/format";
import { t } from "./strings";

/** In playing order, with what has already played. */
export function useQueue() {
  return useQuery({ queryKey: ["queue"], queryFn: commands.queue });
}

export async function removeEntries(entries: EntryId[]) {
  const act = await commands.removeEntries(entries);
  offerUndo(t("removed", { tracks: trackCount(entries.length) }), act);
}

export function toggleQueue() {
  useWindowState.setState(({ queueOpen }) => ({ queueOpen: !queueOpen }));
}
