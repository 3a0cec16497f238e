import i18next from "i18next";
import { expect, test } from "vitest";
import { clock, day, length, trackCount } from "./format";
import { t } from "./strings";

const modules = import.meta.glob("../**/strings.ts", { eager: true });
const folders = Object.keys(i18next.getDataByLanguage("en") ?? {});

/** Each key with the values that it takes. */
function shape(language: string, folder: string) {
  const strings: Record<string, string> = i18next.getResourceBundle(language, folder);
  return Object.fromEntries(
    Object.entries(strings)
      .filter(([key]) => !key.endsWith("_one"))
      .map(([key, text]) => [key, text.match(/\{\{\w+/g)?.toSorted() ?? []]),
  );
}

test("no two folders share a name", () => {
  expect(folders).toHaveLength(Object.keys(modules).length);
});

test.each(folders)("%s says the same things in both languages", (folder) => {
  expect(shape("zh", folder)).toEqual(shape("en", folder));
});

test("a value is never read as a template", () => {
  expect(t("minutes", { minutes: "$t(seconds) {{hours}} <b>" })).toBe(
    "$t(seconds) {{hours}} <b> min",
  );
});

test("counts, lengths and days read naturally", () => {
  expect([1, 100_000].map(trackCount)).toEqual(["1 track", "100,000 tracks"]);
  expect([-1, 59.9, 187, 3723].map(clock)).toEqual(["0:00", "0:59", "3:07", "1:02:03"]);
  expect([12, 59.7, 3590, 4320].map(length)).toEqual(["12 s", "1 min", "1 h 0 min", "1 h 12 min"]);
  const now = new Date(2025, 2, 10, 0, 30).getTime();
  expect(day(now - 3_600_000, now)).toBe("yesterday");
  expect(day(new Date(2025, 0, 2).getTime(), now)).toBe("Jan 2, 2025");
});
