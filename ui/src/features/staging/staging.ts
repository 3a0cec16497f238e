import { skipToken, useQuery } from "@tanstack/react-query";
import { commands, type StagedId } from "@/backend";
import { offerUndo } from "@/features/undo/undo";
import { locale } from "@/i18n";
import { trackCount } from "@/i18n/format";
import { t } from "./strings";

/** Read afresh for each view, since fit and duplicates also change with the library. */
export function useStaging() {
  return useQuery({
    queryKey: ["staging", "items", locale()],
    queryFn: () => commands.staging(locale()),
    refetchOnMount: "always",
  });
}

export function useStagedTags(id: StagedId | null) {
  return useQuery({
    queryKey: ["staging", "tags", id],
    queryFn: id === null ? skipToken : () => commands.stagedTags(id),
  }).data;
}

/** Files, folders or addresses. */
export async function stage(sources: string[] | null) {
  if (sources?.length) await commands.stage(sources);
}

export async function reject(ids: StagedId[]) {
  offerUndo(t("rejected", { tracks: trackCount(ids.length) }), await commands.rejectStaged(ids));
}
