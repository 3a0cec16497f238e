import { onEvent } from "@/backend";
import { toast } from "@/design";
import { reportPlaylist } from "@/features/collections/actions";
import { go } from "@/frame";
import { facts, trackCount } from "@/i18n/format";
import { t } from "./strings";

/** Says what each import came to, however it was started. */
export function reportImports() {
  onEvent("imported", ({ added, skipped, playlists }) => {
    const text = facts(
      added > 0 ? t("added", { tracks: trackCount(added) }) : t("nothingNew"),
      skipped > 0 && t("skipped", { count: skipped }),
    );
    if (added + skipped > 0 || playlists.length === 0) {
      toast(
        text,
        skipped > 0 ? { label: t("problems"), run: () => go({ view: "problems" }) } : undefined,
      );
    }
    playlists.forEach(reportPlaylist);
  });
}
