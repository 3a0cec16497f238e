/** Where a cover is found, and the colour that it lends to what is around it. */

import { useQuery } from "@tanstack/react-query";
import { convertFileSrc } from "@tauri-apps/api/core";
import type { AlbumId, Track, TrackId } from "@/backend";

/** The track gives the picture. Its album picks the placeholder, so that an album's tracks match. */
export interface Art {
  track?: TrackId | null;
  album?: AlbumId | null;
}

export function artOf(track: Pick<Track, "id" | "album_id">): Art {
  return { track: track.id, album: track.album_id };
}

export function coverUrl({ track }: Art, size: "small" | "large"): string | null {
  return track == null ? null : convertFileSrc(`${track}-${size}`, "cover");
}

export function seedOf({ track, album }: Art): number {
  return album ?? (track ?? 0) + 7919;
}

/** Steps by the golden angle, so that albums with neighbouring ids are far apart in colour. */
export function hueOf(seed: number): number {
  return (seed * 137.508 + 250) % 360;
}

/** A CSS colour: the cover's own, or its placeholder's. */
export function useTint(art: Art | undefined): string | undefined {
  const url = art && coverUrl(art, "small");
  const { data, isPending } = useQuery({
    queryKey: ["tint", url],
    queryFn: () => (url ? dominantColour(url).catch(() => null) : null),
  });
  if (!art || isPending) return undefined;
  return data ?? `hsl(${hueOf(seedOf(art))} 55% 50%)`;
}

async function dominantColour(url: string): Promise<string | null> {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: url });
  await image.decode();
  const canvas = document.createElement("canvas").getContext("2d");
  if (!canvas) return null;
  canvas.drawImage(image, 0, 0, 12, 12);
  const { data } = canvas.getImageData(0, 0, 12, 12);
  let [red, green, blue, total] = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const [r = 0, g = 0, b = 0] = data.subarray(at, at + 3);
    // A plain mean comes out grey, so vivid pixels count for more.
    const weight = 1 + (Math.max(r, g, b) - Math.min(r, g, b)) ** 2;
    [red, green, blue] = [red + r * weight, green + g * weight, blue + b * weight];
    total += weight;
  }
  // One brightness for all, so that text stays legible over any of them.
  const scale = 190 / Math.max(red, green, blue, total);
  return `rgb(${[red, green, blue].map((channel) => Math.round(channel * scale)).join(" ")})`;
}
