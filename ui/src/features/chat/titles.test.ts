import { expect, test } from "vitest";
import { splitAtTitles } from "./titles";

function found(text: string, titles: string[]) {
  const pieces = splitAtTitles(text, titles);
  expect(pieces.map((piece) => piece.text).join("")).toBe(text);
  return pieces.flatMap(({ index }) => index ?? []);
}

test("the longest title wins, and never inside a word", () => {
  expect(found("Rain (Live), Rainbow and Rain.", ["Rain", "Rain (Live)"])).toEqual([1, 0]);
});

test("Chinese titles need no gaps, and titles are never patterns", () => {
  expect(found("先听晴天吧 ab", ["晴天", "a.", "[", ""])).toEqual([0]);
});
