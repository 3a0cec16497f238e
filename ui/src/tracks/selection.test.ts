import { expect, test } from "vitest";
import { extended, followed, inOrder, moved, NOTHING, only, toggled } from "./selection";

test("a range turns about its anchor", () => {
  const down = extended(only(4), 6);
  expect(inOrder(down)).toEqual([4, 5, 6]);
  expect(inOrder(extended(down, 2))).toEqual([2, 3, 4]);
  expect(inOrder(extended(NOTHING, 3))).toEqual([3]);
});

test("a second toggle lets go", () => {
  expect(inOrder(toggled(toggled(only(10), 2), 9))).toEqual([2, 9, 10]);
  expect(inOrder(toggled(only(1), 1))).toEqual([]);
});

test("a selection stays on its tracks when the list changes", () => {
  const chosen = toggled(only(0), 2);
  expect(inOrder(followed(chosen, [..."abc"], [..."xcba"]))).toEqual([1, 3]);
  expect(followed(chosen, [..."abc"], [..."ab"])).toMatchObject({ rows: new Set([0]), cursor: 1 });
  expect(inOrder(followed(only(0), [..."aba"], [..."abac"]))).toEqual([0]);
});

test("moved rows keep their order", () => {
  expect(moved([..."abcde"], [0, 3], 2).join("")).toBe("badce");
  expect(moved([..."abcde"], [1], 5).join("")).toBe("acdeb");
});
