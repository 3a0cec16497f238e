import * as Slider from "@radix-ui/react-slider";
import { useQuery } from "@tanstack/react-query";
import { type PointerEvent, useMemo, useState } from "react";
import { commands, type StagedId, type TrackId } from "@/backend";
import { useWidth } from "@/design";
import { clock } from "@/i18n/format";
import styles from "./player.module.css";
import { SEEK_STEP_S, seek, seekBy, useDuration, usePlayer, usePosition } from "./status";
import { t } from "./strings";

const HEIGHT_PX = 28;
const PITCH_PX = 3;

/** The seek bar. It is a plain line until the track's shape has been read. */
export function Waveform() {
  const track = usePlayer((status) => status.track);
  const staged = usePlayer((status) => status.staged);
  const duration = useDuration();
  const position = usePosition();
  const [held, setHeld] = useState<number>();
  const [pointed, setPointed] = useState<number>();
  const [element, setElement] = useState<HTMLElement | null>(null);
  const width = useWidth(element);
  const { data: peaks } = useQuery({
    queryKey: ["waveform", track, staged],
    queryFn: () => peaksOf(track, staged),
  });
  const bars = useMemo(() => outline(peaks ?? [], width), [peaks, width]);
  const shown = held ?? position;
  const played = duration > 0 ? Math.round((shown / duration) * width) : 0;
  const point = (event: PointerEvent) =>
    setPointed(event.clientX - event.currentTarget.getBoundingClientRect().left);

  return (
    <div className={styles.seek}>
      <time data-position>{(track ?? staged) !== null && clock(shown)}</time>
      <Slider.Root
        ref={setElement}
        className={styles.wave}
        data-waveform
        disabled={duration === 0}
        max={duration || 1}
        step={0.1}
        value={[shown]}
        onValueChange={([seconds]) => setHeld(seconds)}
        onPointerUp={({ clientX, currentTarget }) => {
          const share = (clientX - currentTarget.getBoundingClientRect().left) / width;
          if (duration > 0) void seek(duration * Math.max(0, Math.min(1, share)));
          setHeld(undefined);
        }}
        onPointerCancel={() => setHeld(undefined)}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
        onKeyDown={(event) => {
          if (!/^(Arrow|Page|Home|End)/.test(event.key)) return;
          event.preventDefault();
          if (event.key === "Home") void seek(0);
          else void seekBy(/Left|Down/.test(event.key) ? -SEEK_STEP_S : SEEK_STEP_S);
        }}
      >
        <svg width={width} height={HEIGHT_PX} aria-hidden="true">
          <path d={bars} />
          <svg width={played} height={HEIGHT_PX} aria-hidden="true">
            <path d={bars} className={styles.played} />
          </svg>
        </svg>
        <Slider.Thumb aria-label={t("position")} aria-valuetext={clock(shown)} />
        {pointed !== undefined && duration > 0 && (
          <span className={styles.pointed} style={{ left: Math.max(0, Math.min(width, pointed)) }}>
            <time>{clock(held ?? (pointed / width) * duration)}</time>
          </span>
        )}
      </Slider.Root>
      <time>{duration > 0 && clock(duration)}</time>
    </div>
  );
}

function peaksOf(track: TrackId | null, staged: StagedId | null) {
  if (track !== null) return commands.waveform(track);
  return staged === null ? [] : commands.stagedWaveform(staged);
}

/** An SVG path of as many upright bars as fit. */
function outline(peaks: number[], width: number): string {
  if (peaks.length === 0) return `M0 ${HEIGHT_PX / 2}H${width}`;
  const count = Math.floor(width / PITCH_PX);
  return Array.from({ length: count }, (_, bar) => {
    const from = Math.floor((bar * peaks.length) / count);
    const stretch = peaks.slice(from, Math.ceil(((bar + 1) * peaks.length) / count));
    const mean = stretch.reduce((sum, peak) => sum + peak, 0) / stretch.length;
    const half = Math.max(1, Math.round((mean * HEIGHT_PX) / 2));
    return `M${bar * PITCH_PX + 1} ${HEIGHT_PX / 2 - half}v${half * 2}`;
  }).join("");
}
