import { Plus, Search, X } from "lucide-react";
import type { TrackId } from "@/backend";
import { artOf, Cover, IconButton } from "@/design";
import { creditOf, useTrack } from "@/tracks";
import styles from "./composer.module.css";
import { t } from "./strings";
import { pickTrack } from "./TrackPicker";

const MOST_STOPS = 6;

type Stops = (TrackId | null)[];

export function RouteEditor({ stops, onChange }: { stops: Stops; onChange(stops: Stops): void }) {
  const last = stops.length - 1;
  const splice = (index: number, out: number, ...put: Stops) =>
    onChange([...stops.slice(0, index), ...put, ...stops.slice(index + out)]);
  async function choose(index: number, out: number) {
    const track = await pickTrack();
    if (track !== null) splice(index, out, track);
  }
  return (
    <ol className={styles.route}>
      {stops.map((stop, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a stop may be empty, or chosen twice
        <li key={index}>
          <Stop
            id={stop}
            place={t(index === 0 ? "from" : index === last ? "to" : "via")}
            onChoose={() => choose(index, 1)}
            onRemove={index > 0 && index < last ? () => splice(index, 1) : undefined}
          />
          {index < last && (
            <div className={styles.leg}>
              {stops.length < MOST_STOPS && (
                <IconButton icon={Plus} label={t("addStop")} onClick={() => choose(index + 1, 0)} />
              )}
            </div>
          )}
        </li>
      ))}
    </ol>
  );
}

function Stop(props: { id: TrackId | null; place: string; onChoose(): void; onRemove?(): void }) {
  const track = useTrack(props.id);
  return (
    <div className={styles.stop}>
      <button type="button" onClick={props.onChoose} data-stop>
        <small>{props.place}</small>
        {track ? (
          <Cover art={artOf(track)} />
        ) : (
          <span className={styles.vacant}>
            <Search />
          </span>
        )}
        <strong className="one-line">{track?.title ?? t("choose")}</strong>
        <small className="one-line">{track && creditOf(track)}</small>
      </button>
      {props.onRemove && <IconButton icon={X} label={t("removeStop")} onClick={props.onRemove} />}
    </div>
  );
}
