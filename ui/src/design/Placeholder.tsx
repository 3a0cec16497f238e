import type { ReactNode } from "react";
import { hueOf } from "./artwork";

/** Each is drawn in a 96-unit square, in a light and a warm ink over a deep ground. */
const MOTIFS: ((light: string, warm: string) => ReactNode)[] = [
  (light, warm) => (
    <>
      <g fill="none" stroke={light} strokeWidth="7">
        <circle cx="96" cy="96" r="44" />
        <circle cx="96" cy="96" r="60" opacity="0.65" />
        <circle cx="96" cy="96" r="76" opacity="0.35" />
      </g>
      <circle cx="96" cy="96" r="30" fill={warm} />
    </>
  ),
  (light, warm) => (
    <>
      <path d="M20 56a28 28 0 0 1 56 0z" fill={warm} />
      <path d="M12 63h72M24 72h48M36 81h24" stroke={light} strokeWidth="4" />
    </>
  ),
  (light, warm) => (
    <>
      <path d="M46 14a30 30 0 0 0 0 60z" fill={light} />
      <path d="M50 22a30 30 0 0 1 0 60z" fill={warm} />
    </>
  ),
  (light, warm) => (
    <>
      <circle cx="66" cy="28" r="11" fill={light} />
      <path d="M0 62q24-22 48-4t48-6v44H0z" fill={warm} />
      <path d="M0 74q30 14 52 0t44 0v22H0z" fill={light} />
    </>
  ),
  (light, warm) => (
    <g strokeWidth="8" strokeLinecap="round">
      <path d="M20 42v12M34 30v36M62 34v28M76 43v10" stroke={light} />
      <path d="M48 19v58" stroke={warm} />
    </g>
  ),
  (light, warm) => (
    <>
      <path d="M0 48A48 48 0 0 0 48 0v48zM48 96a48 48 0 0 1 48-48H48z" fill={warm} />
      <circle cx="72" cy="24" r="13" fill={light} />
      <path d="M0 48a48 48 0 0 1 48 48H0z" fill={light} opacity="0.3" />
    </>
  ),
  (light, warm) => (
    <g fill="none" strokeWidth="9">
      <path d="M17 96V50a31 31 0 0 1 62 0v46" stroke={warm} />
      <path d="M32 96V50a16 16 0 0 1 32 0v46" stroke={light} />
    </g>
  ),
];

/** A sleeve for music that has none. The same seed always draws the same one. */
export function Placeholder({ seed }: { seed: number }) {
  const hue = hueOf(seed);
  const mirrored = Math.floor(seed / MOTIFS.length) % 2 === 1;
  const neighbour = hue + (seed % 2 === 0 ? 38 : -38);
  return (
    <svg viewBox="0 0 96 96" aria-hidden="true">
      <rect width="96" height="96" fill={`oklch(${0.36 + (seed % 3) * 0.06} 0.065 ${hue + 25})`} />
      <g transform={mirrored ? "matrix(-1 0 0 1 96 0)" : undefined}>
        {MOTIFS[seed % MOTIFS.length]?.(
          `oklch(0.9 0.04 ${hue + 25})`,
          `oklch(0.73 0.115 ${neighbour + 25})`,
        )}
      </g>
    </svg>
  );
}
