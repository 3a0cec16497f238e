import { Copy, ExternalLink, Pause, Pencil, Play, Trash2 } from "lucide-react";
import { commands, type StagedItem } from "@/backend";
import { Button, Chip, Chips, IconButton, Progress } from "@/design";
import { usePlayer } from "@/features/player/status";
import { clock, facts } from "@/i18n/format";
import { useTrack } from "@/tracks";
import { editStaged } from "./EditStaged";
import { Sleeve } from "./Sleeve";
import { reject } from "./staging";
import styles from "./staging.module.css";
import { t } from "./strings";

interface StagedProps {
  item: StagedItem;
  /** Unset until it can be accepted. */
  ticked?: boolean;
  onTick(on: boolean): void;
}

export function StagedRow({ item, ticked, onTick }: StagedProps) {
  const { id, state, title, artists, album, year, duration_s, source, licence, link } = item;
  const length = duration_s !== null && clock(duration_s);
  return (
    <li data-staged={state}>
      <input
        type="checkbox"
        aria-label={t("tick", { title })}
        checked={ticked ?? false}
        disabled={ticked === undefined}
        onChange={({ target }) => onTick(target.checked)}
      />
      <Sleeve tags={item} size={48} />
      <div className={styles.words}>
        <strong className="one-line" title={title} data-title>
          {title}
        </strong>
        <small className="one-line" title={source}>
          {facts(artists.join(", "), album, year, length, licence, source)}
        </small>
        <Standing item={item} />
      </div>
      <Controls item={item} />
      {link && (
        <IconButton icon={ExternalLink} label={t("page")} onClick={() => commands.openLink(link)} />
      )}
      <IconButton
        icon={Trash2}
        label={t("reject", { title })}
        disabled={state === "accepting"}
        onClick={() => reject([id])}
      />
    </li>
  );
}

function Standing({ item }: { item: StagedItem }) {
  const { state, progress, cause, fault, bpm, moods, fit } = item;
  const twin = useTrack(item.duplicates);
  if (state === "downloading") return <Progress label={t("downloading")} share={progress} />;
  if (state === "cancelled") return <small>{t("cancelled")}</small>;
  if (state === "failed") {
    return (
      <small className="selectable">
        <span className={styles.cause}>{t(fault ? `failed_${fault}` : "failed")}</span> {cause}
      </small>
    );
  }
  return (
    <Chips>
      {twin && <Chip kind="accent" icon={Copy} label={t("duplicates", { title: twin.title })} />}
      {fit !== null && <Chip label={t("fit", { percent: Math.round(fit * 100) })} />}
      {bpm !== null && <Chip label={t("bpm", { bpm: Math.round(bpm) })} />}
      {moods.map((mood) => (
        <Chip key={mood} kind="guess" label={mood} />
      ))}
    </Chips>
  );
}

function Controls({ item }: { item: StagedItem }) {
  const { id, state, title } = item;
  const loaded = usePlayer((status) => status.staged === id);
  const playing = usePlayer((status) => status.staged === id && status.state === "playing");
  if (state === "downloading") {
    return <Button onClick={() => commands.cancelStaged(id)}>{t("cancel")}</Button>;
  }
  if (state === "failed" || state === "cancelled") {
    return <Button onClick={() => commands.retryStaged(id)}>{t("retry")}</Button>;
  }
  return (
    <>
      <IconButton
        icon={playing ? Pause : Play}
        label={t(playing ? "pause" : "preview", { title })}
        onClick={() => (loaded ? commands.togglePlayback() : commands.preview(id))}
      />
      <IconButton icon={Pencil} label={t("edit", { title })} onClick={() => editStaged(item)} />
    </>
  );
}
