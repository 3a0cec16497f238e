import { expect, test } from "vitest";
import { smoothPath, withoutPoint, withPointAt, withPointMoved } from "./geometry";

const curve = [
  { at: 0, energy: 0, mood: -1 },
  { at: 0.5, energy: 1, mood: 0 },
  { at: 1, energy: 0.5, mood: 1 },
];

test("a dragged point stays on the chart and between its neighbours", () => {
  expect(withPointMoved(curve, 1, { at: 7, energy: -2 })[1]).toEqual({
    at: 0.97,
    energy: 0,
    mood: 0,
  });
  expect(withPointMoved(curve, 0, { at: 0.3, mood: 0.5 })[0]).toEqual({
    at: 0,
    energy: 0,
    mood: 0.5,
  });
});

test("a new point lies on the lines, and needs room", () => {
  expect(withPointAt(curve, 0.25)[1]).toEqual({ at: 0.25, energy: 0.5, mood: -0.5 });
  expect(withPointAt(curve, 0.51)).toBe(curve);
  expect(withPointAt(curve, 1.2)).toBe(curve);
});

test("the ends cannot be removed", () => {
  expect(withoutPoint(curve, 1)).toHaveLength(2);
  expect(withoutPoint(curve, 0)).toEqual(curve);
  expect(withoutPoint(curve, 2)).toEqual(curve);
});

test("a smooth line is level at a peak, so it never overshoots", () => {
  const peak = [0, 9, 0].map((y, index) => ({ x: index * 3, y }));
  expect(smoothPath(peak)).toBe("M0 0C1 0 2 9 3 9C4 9 5 0 6 0");
});
