import { expect, test } from "vitest";
import { sungAt, versesOf } from "./verses";

const timed = versesOf([
  { at_s: 2, text: "晴天" },
  { at_s: 2, text: "A clear day" },
  { at_s: 5, text: "" },
  { at_s: 9, text: "" },
  { at_s: 9, text: "雨天" },
  { at_s: 9, text: "" },
]);

test("lines that share a time are shown together", () => {
  expect(timed).toEqual([
    { at_s: 2, text: "晴天", translations: ["A clear day"] },
    { at_s: 5, text: "", translations: [] },
    { at_s: 9, text: "雨天", translations: [] },
  ]);
});

test("a verse is sung from its time until the next", () => {
  expect([0, 2, 4.9, 5, 60].map((seconds) => sungAt(timed, seconds))).toEqual([-1, 0, 0, 1, 2]);
});

test("plain lyrics keep every line, and none is current", () => {
  const plain = versesOf(["One", "", "Two"].map((text) => ({ at_s: null, text })));
  expect(plain.map(({ text }) => text)).toEqual(["One", "", "Two"]);
  expect(sungAt(plain, 60)).toBe(-1);
});
