import { useMutation } from "@tanstack/react-query";
import { TextSearch } from "lucide-react";
import { commands, queryClient, type TrackId, useSettings } from "@/backend";
import { Button, toast, toastError } from "@/design";
import styles from "./online.module.css";
import { t } from "./strings";

/** Shown only while looking online is on. */
export function FindLyrics({ track }: { track: TrackId }) {
  const online = useSettings().data?.online;
  const fetching = useMutation({
    mutationFn: () => commands.fetchLyrics(track),
    onSuccess: (lyrics) => {
      queryClient.setQueryData(["library", "lyrics", track], lyrics);
      if (lyrics.lines.length === 0) toast(t("noLyrics"));
    },
    onError: toastError,
  });
  if (!online?.enabled || !online.lrclib_url) return null;
  return (
    <Button
      className={styles.alone}
      icon={TextSearch}
      disabled={fetching.isPending}
      onClick={() => fetching.mutate()}
    >
      {t("findLyrics")}
    </Button>
  );
}
