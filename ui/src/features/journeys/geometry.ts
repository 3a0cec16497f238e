/** The shapes of a journey, in a unit square whose y points up. Charts and the card scale them. */

import type { Curve, CurvePoint, Journey, JourneyTrack } from "@/backend";

export interface Point {
  x: number;
  y: number;
}

/** The closest that two points of a drawn curve may come in time. */
const GAP = 0.03;
export const MOST_POINTS = 12;

export const clamp = (value: number, low = 0, high = 1) => Math.min(high, Math.max(low, value));

export function tracksOf(journey: Journey): JourneyTrack[] {
  return journey.stages.flatMap((stage) => stage.tracks);
}

export function middleOf(track: JourneyTrack, journey: Journey): number {
  return (track.start_s + track.play_s / 2) / journey.duration_s;
}

/** Carried level to both edges. */
function edgeToEdge(points: Point[]): Point[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return [];
  const before = first.x > 0 ? [{ x: 0, y: first.y }] : [];
  return [...before, ...points, ...(last.x < 1 ? [{ x: 1, y: last.y }] : [])];
}

export function plannedLine(curve: Curve): Point[] {
  return edgeToEdge(curve.map(({ at, energy }) => ({ x: at, y: energy })));
}

export function actualLine(journey: Journey): Point[] {
  const heard = tracksOf(journey).flatMap((track) =>
    track.energy === null ? [] : { x: middleOf(track, journey), y: track.energy },
  );
  return edgeToEdge(heard);
}

/** Maps energies to heights so that the lines fill a chart, without making a ripple a mountain. */
export function zoomTo(points: Point[]): (energy: number) => number {
  const heights = points.map(({ y }) => y);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const range = Math.max(high - low, 0.35);
  return (energy) => 0.52 + (0.76 * (energy - (low + high) / 2)) / range;
}

/** An SVG path, in whatever units the points have. */
export function straightPath(points: Point[]): string {
  return points.map(({ x, y }, index) => `${index === 0 ? "M" : "L"}${x} ${y}`).join("");
}

/** Rounded, and never above or below the points that it joins. */
export function smoothPath(points: Point[]): string {
  const slopes = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return 0;
    const [into, out] = [slope(before, point), slope(point, after)];
    return into * out > 0 ? (2 * into * out) / (into + out) : 0;
  });
  const pieces = points.map(({ x, y }, index) => {
    const from = points[index - 1];
    if (!from) return `M${x} ${y}`;
    const third = (x - from.x) / 3;
    const [leaving = 0, arriving = 0] = slopes.slice(index - 1);
    return `C${from.x + third} ${from.y + leaving * third} ${x - third} ${y - arriving * third} ${x} ${y}`;
  });
  return pieces.join("");
}

const slope = (from: Point, to: Point) => (to.y - from.y) / (to.x - from.x);

/** The covers that fit side by side in `width` pixels, each under its own time. */
export function coverRow(journey: Journey, width: number, largest: number) {
  const tracks = tracksOf(journey);
  const size = Math.round(clamp((0.72 * width) / tracks.length, largest / 2, largest));
  const step = size + 4;
  const covers: { track: JourneyTrack; left: number }[] = [];
  for (const track of tracks) {
    const wanted = clamp(middleOf(track, journey) * width - size / 2, 0, width - size);
    const left = Math.max(wanted, (covers.at(-1)?.left ?? -step) + step);
    if (left - wanted <= size * 0.6 && left + size <= width) covers.push({ track, left });
  }
  return { size, covers };
}

/** The ends keep their times, and no point passes its neighbour. */
export function withPointMoved(curve: Curve, index: number, to: Partial<CurvePoint>): Curve {
  return curve.map((point, place) => {
    if (place !== index) return point;
    const [before, after] = [curve[index - 1], curve[index + 1]];
    const { at, energy, mood } = { ...point, ...to };
    return {
      at: before && after ? clamp(at, before.at + GAP, after.at - GAP) : point.at,
      energy: clamp(energy),
      mood: clamp(mood ?? 0, -1, 1),
    };
  });
}

/** A new point lies on both lines. The curve is unchanged where there is no room for one. */
export function withPointAt(curve: Curve, at: number): Curve {
  const index = curve.findIndex((point) => point.at > at);
  const [before, after] = [curve[index - 1], curve[index]];
  if (!before || !after || curve.length >= MOST_POINTS) return curve;
  if (Math.min(at - before.at, after.at - at) < GAP) return curve;
  const share = (at - before.at) / (after.at - before.at);
  const between = (from: number, to: number) => from + (to - from) * share;
  const energy = between(before.energy, after.energy);
  const point = { at, energy, mood: between(before.mood ?? 0, after.mood ?? 0) };
  return [...curve.slice(0, index), point, ...curve.slice(index)];
}

export function withoutPoint(curve: Curve, index: number): Curve {
  return curve.filter((_, place) => place !== index || place === 0 || place === curve.length - 1);
}
