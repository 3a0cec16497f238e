import { useId, useState } from "react";
import { commands, type Journey, type JourneyTrack } from "@/backend";
import { artOf, Cover, openMenu, useWidth } from "@/design";
import { usePlayer, usePosition } from "@/features/player/status";
import { clock, facts, length } from "@/i18n/format";
import { creditOf, trackMenu } from "@/tracks";
import { useIsLoaded } from "./actions";
import {
  actualLine,
  clamp,
  coverRow,
  middleOf,
  type Point,
  plannedLine,
  smoothPath,
  straightPath,
  tracksOf,
  zoomTo,
} from "./geometry";
import { type Editor, stepMenu } from "./Stage";
import { t } from "./strings";
import styles from "./timeline.module.css";

const HEIGHT = 132;
const LARGEST_COVER = 56;
/** Closer than this, the tracks' dots would hide their line. */
const ROOM_FOR_A_DOT = 14;

export function Timeline({ journey, editor }: { journey: Journey; editor: Editor }) {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const [pointedAt, setPointedAt] = useState<JourneyTrack>();
  const width = useWidth(element);
  const percent = (seconds: number) => `${(100 * seconds) / journey.duration_s}%`;
  const { size, covers } = coverRow(journey, width, LARGEST_COVER);
  return (
    <figure ref={setElement} className={styles.timeline} data-timeline>
      <div className={styles.chart}>
        <ol className={styles.stages}>
          {journey.stages
            .filter(({ tracks }) => tracks.length > 0)
            .map(({ name, start_s, duration_s }) => (
              <li key={start_s} title={name} style={{ width: percent(duration_s) }}>
                <strong className="one-line">{name}</strong>
                <small className="one-line numeric">{length(duration_s)}</small>
              </li>
            ))}
        </ol>
        <Energy {...{ journey, width, pointedAt }} />
        {useIsLoaded(journey.id) && <Playhead journey={journey} />}
      </div>
      <div className={styles.covers} style={{ height: size }}>
        {covers.map(({ track, left }) => (
          <button
            key={track.id}
            type="button"
            style={{ left }}
            aria-label={t("playName", { name: track.title })}
            onPointerEnter={() => setPointedAt(track)}
            onFocus={() => setPointedAt(track)}
            onPointerLeave={() => setPointedAt(undefined)}
            onBlur={() => setPointedAt(undefined)}
            onClick={() => commands.playJourney(journey.id, track.id)}
            onContextMenu={(event) =>
              openMenu(event, [stepMenu(track, editor), ...trackMenu([track.id])])
            }
          >
            <Cover art={artOf(track)} size={size} />
          </button>
        ))}
      </div>
      <figcaption>
        <span className="one-line numeric">
          {pointedAt && facts(clock(pointedAt.start_s), pointedAt.title, creditOf(pointedAt))}
        </span>
        <span data-key="planned">{t("planned")}</span>
        <span data-key="actual">{t("actual")}</span>
      </figcaption>
    </figure>
  );
}

function Energy(props: { journey: Journey; width: number; pointedAt?: JourneyTrack }) {
  const { journey, width } = props;
  const [planned, actual] = [plannedLine(journey.curve), actualLine(journey)];
  const height = zoomTo([...planned, ...actual]);
  const place = ({ x, y }: Point) => ({ x: x * width, y: (1 - height(y)) * HEIGHT });
  const line = smoothPath(actual.map(place));
  const tracks = tracksOf(journey);
  const dotted = tracks.filter(
    (track) => width / tracks.length > ROOM_FOR_A_DOT || track.id === props.pointedAt?.id,
  );
  return (
    <svg width="100%" height={HEIGHT} role="img" aria-label={t("timeline")}>
      {width > 0 && line && <Hill line={line} floor={HEIGHT} />}
      <path className={styles.planned} d={straightPath(planned.map(place))} />
      {dotted.map((track) => {
        const { x, y } = place({ x: middleOf(track, journey), y: track.energy ?? 0 });
        const r = track.id === props.pointedAt?.id ? 5.5 : 3;
        return <circle key={track.id} cx={x} cy={y} r={r} data-pinned={track.pinned} />;
      })}
    </svg>
  );
}

/** A line that starts at the left edge, and a wash that fades down from it. */
export function Hill({ line, floor }: { line: string; floor: number }) {
  const wash = useId();
  return (
    <g className={styles.hill}>
      <linearGradient id={wash} x2="0" y2="1">
        <stop stopOpacity="0.32" />
        <stop offset="1" stopOpacity="0.02" />
      </linearGradient>
      <path d={`${line}V${floor}H0Z`} fill={`url(#${wash})`} />
      <path d={line} />
    </g>
  );
}

function Playhead({ journey }: { journey: Journey }) {
  const playing = usePlayer((status) => (status.state === "stopped" ? null : status.track));
  const position = usePosition();
  const track = tracksOf(journey).find(({ id }) => id === playing);
  if (!track) return null;
  const seconds = track.start_s + Math.max(0, position - track.skip_s);
  const share = clamp(seconds / journey.duration_s);
  return (
    <div className={styles.playhead} style={{ left: `${100 * share}%` }} data-playhead>
      <span className="numeric" style={{ translate: `${-100 * share}%` }}>
        {clock(seconds)}
      </span>
    </div>
  );
}
