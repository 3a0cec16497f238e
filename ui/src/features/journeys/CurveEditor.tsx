import { type KeyboardEvent, type MouseEvent, type PointerEvent, useState } from "react";
import type { Curve, CurvePoint } from "@/backend";
import { useWidth } from "@/design";
import { clock, length } from "@/i18n/format";
import styles from "./composer.module.css";
import { straightPath, withoutPoint, withPointAt, withPointMoved } from "./geometry";
import { t } from "./strings";
import { Hill } from "./Timeline";

const HEIGHT = 200;
const KEY_STEP = 0.05;
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/** Each line's height on the chart, from 0 to 1, and back. */
const LINES = {
  mood: {
    heightOf: (point: CurvePoint) => ((point.mood ?? 0) + 1) / 2,
    at: (height: number) => ({ mood: 2 * height - 1 }),
  },
  energy: {
    heightOf: (point: CurvePoint) => point.energy,
    at: (height: number) => ({ energy: height }),
  },
};
type Line = keyof typeof LINES;

interface CurveProps {
  curve: Curve;
  minutes: number;
  onChange(curve: Curve): void;
}

export function CurveEditor(props: CurveProps) {
  const { curve, minutes, onChange } = props;
  const [chart, setChart] = useState<HTMLElement | null>(null);
  const width = useWidth(chart);
  const path = (line: Line) =>
    straightPath(
      curve.map((point) => ({
        x: point.at * width,
        y: (1 - LINES[line].heightOf(point)) * HEIGHT,
      })),
    );
  const add = (event: MouseEvent) => onChange(withPointAt(curve, placeIn(chart, event).at));
  return (
    <div className={styles.curve}>
      <Scale line="energy" top={t("intense")} bottom={t("still")} />
      <div ref={setChart} className={styles.chart} data-curve>
        <svg width="100%" height={HEIGHT} aria-hidden="true" onClick={add}>
          <Hill line={path("energy")} floor={HEIGHT} />
          <path className={styles.mood} d={path("mood")} />
        </svg>
        {(["mood", "energy"] as const).map((line) =>
          curve.map((point, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a point has no name, and its time moves
            <Handle key={line + index} {...props} {...{ chart, line, point, index }} />
          )),
        )}
      </div>
      <Scale line="mood" top={t("bright")} bottom={t("dark")} />
      <p className="numeric">
        <span>0</span>
        <span className="one-line">{t("curveHint")}</span>
        <span>{length(60 * minutes)}</span>
      </p>
    </div>
  );
}

function placeIn(chart: HTMLElement | null, { clientX, clientY }: MouseEvent) {
  const box = chart?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
  return { at: (clientX - box.left) / box.width, height: (box.bottom - clientY) / box.height };
}

function Scale({ line, top, bottom }: { line: Line; top: string; bottom: string }) {
  return (
    <div className={styles.scale} data-line={line}>
      <span>{top}</span>
      <strong>{t(line)}</strong>
      <span>{bottom}</span>
    </div>
  );
}

function Handle(
  props: CurveProps & { chart: HTMLElement | null; line: Line; point: CurvePoint; index: number },
) {
  const { curve, line, point, index, onChange } = props;
  const height = LINES[line].heightOf(point);
  const move = (to: { at: number; height: number }) =>
    onChange(withPointMoved(curve, index, { at: to.at, ...LINES[line].at(to.height) }));
  const drag = (event: PointerEvent) =>
    event.currentTarget.hasPointerCapture(event.pointerId) && move(placeIn(props.chart, event));
  function press(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    if (arrow) move({ at: point.at + arrow[0] * KEY_STEP, height: height + arrow[1] * KEY_STEP });
    else if (event.key === "Delete") onChange(withoutPoint(curve, index));
    else if (event.key !== "Enter") return;
    else onChange(withPointAt(curve, (point.at + (curve[index + 1]?.at ?? 1)) / 2));
    event.preventDefault();
    event.stopPropagation();
  }
  const value = Math.round(100 * height);
  return (
    <div
      role="slider"
      tabIndex={0}
      className={styles.handle}
      style={{ left: `${100 * point.at}%`, top: `${100 - 100 * height}%` }}
      data-line={line}
      aria-label={t("point", { line: t(line), number: index + 1 })}
      aria-valuenow={value}
      aria-valuetext={t("pointValue", { value, time: clock(60 * props.minutes * point.at) })}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onDoubleClick={() => onChange(withoutPoint(curve, index))}
      onKeyDown={press}
    />
  );
}
