import { BookmarkPlus, ListMusic, ListX, X } from "lucide-react";
import { Empty, IconButton, Loaded } from "@/design";
import { saveCollection } from "@/features/ask/saving";
import { usePlayer } from "@/features/player/status";
import { Endless } from "@/features/radio/Endless";
import { QueueList } from "./QueueList";
import { removeEntries, toggleQueue, useQueue } from "./queue";
import styles from "./queue.module.css";
import { t } from "./strings";

export function QueuePanel() {
  const queue = useQueue();
  const entries = queue.data ?? [];
  const playing = usePlayer((status) => status.entry);
  const current = entries.findIndex(({ id }) => id === playing);
  const toCome = entries.length - current - 1;
  const clear = () => removeEntries(entries.slice(current + 1).map(({ id }) => id));
  const save = () => saveCollection(entries.flatMap(({ track }) => track ?? []));

  return (
    <aside className={styles.panel} aria-label={t("queue")} data-queue>
      <header>
        <h2>{t("queue")}</h2>
        <small className="muted one-line">{toCome > 0 && t("toCome", { count: toCome })}</small>
        <IconButton icon={BookmarkPlus} label={t("save")} disabled={!entries[0]} onClick={save} />
        <IconButton icon={ListX} label={t("clear")} disabled={toCome === 0} onClick={clear} />
        <IconButton icon={X} label={t("close")} onClick={toggleQueue} />
      </header>
      <Loaded
        query={queue}
        empty={<Empty icon={ListMusic} title={t("empty")} text={t("emptyText")} />}
      >
        {(all) => <QueueList entries={all} current={current} />}
      </Loaded>
      <Endless />
    </aside>
  );
}
