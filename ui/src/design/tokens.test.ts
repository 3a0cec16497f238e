import { describe, expect, test } from "vitest";
import css from "./tokens.css?raw";

function luminance(hex: string) {
  const [r = 0, g = 0, b = 0] = [0, 2, 4].map((at) => {
    const channel = Number.parseInt(hex.slice(at, at + 2), 16) / 255;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

const pairs = ["text", "muted", "accent", "danger"]
  .flatMap((ink) => ["page", "side", "raised"].map((ground) => [ink, ground]))
  .concat([["on-accent", "accent"]]);

describe.each(["light", "dark"])("the %s theme", (theme) => {
  const block = css.slice(css.indexOf(`color-scheme: ${theme}`));
  const token = (name: string) => luminance(block.match(`--${name}: #(\\w{6})`)?.[1] ?? "");

  test.each(pairs)("%s can be read on %s", (ink, ground) => {
    const [a, b] = [token(ink) + 0.05, token(ground) + 0.05];
    expect(Math.max(a / b, b / a)).toBeGreaterThanOrEqual(4.5);
  });
});
