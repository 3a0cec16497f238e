export interface Piece {
  text: string;
  at: number;
  /** Into the titles, if this piece is one. */
  index?: number;
}

/** Letters that make a longer word of a title beside them. Chinese has no gaps between words. */
const JOINED = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{N}]";

/** Cuts `text` around every title in it, taking the longest where two overlap. */
export function splitAtTitles(text: string, titles: string[]): Piece[] {
  const patterns = titles
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((title) => title.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  if (patterns.length === 0) return [{ text, at: 0 }];
  const anyTitle = new RegExp(`(?<!${JOINED})(${patterns.join("|")})(?!${JOINED})`, "u");
  let at = 0;
  return text.split(anyTitle).map((piece, position) => {
    const index = position % 2 === 1 ? titles.indexOf(piece) : undefined;
    at += piece.length;
    return { text: piece, at: at - piece.length, index };
  });
}
