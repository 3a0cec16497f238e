import type { LyricLine } from "@/backend";

/** A line as it is sung, with whatever shares its time: a translation, or a reading. */
export interface Verse {
  at_s: number | null;
  text: string;
  translations: string[];
}

export function versesOf(lines: LyricLine[]): Verse[] {
  const verses: Verse[] = [];
  for (const { at_s, text } of lines) {
    const last = verses.at(-1);
    if (at_s === null || last?.at_s !== at_s) verses.push({ at_s, text, translations: [] });
    else if (last.text === "") last.text = text;
    else if (text !== "") last.translations.push(text);
  }
  return verses;
}

/** The index of the verse that is being sung, or -1 before the first. */
export function sungAt(verses: Verse[], seconds: number): number {
  return verses.findLastIndex(({ at_s }) => at_s !== null && at_s <= seconds);
}
