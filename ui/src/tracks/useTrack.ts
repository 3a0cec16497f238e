/** Tracks are fetched one by one as rows need them, and travel together. */

import { skipToken, useQuery } from "@tanstack/react-query";
import { commands, queryClient, type Track, type TrackId } from "@/backend";

/** Short, so that scrolling through a large library does not gather all of it here. */
const KEPT_OUT_OF_SIGHT_MS = 20_000;

let batch: { ids: TrackId[]; found: Promise<Map<TrackId, Track>> } | undefined;

async function fetchTrack(id: TrackId): Promise<Track | null> {
  if (!batch) {
    const ids: TrackId[] = [];
    const found = new Promise((resolve) => setTimeout(resolve)).then(async () => {
      batch = undefined;
      return new Map((await commands.tracks(ids)).map((track) => [track.id, track]));
    });
    batch = { ids, found };
  }
  batch.ids.push(id);
  return (await batch.found).get(id) ?? null;
}

const keyOf = (id: TrackId | null | undefined) => ["library", "track", id];

/** `undefined` while it loads, and `null` if it has left the library. */
export function useTrack(id: TrackId | null | undefined): Track | null | undefined {
  return useQuery({
    queryKey: keyOf(id),
    queryFn: id == null ? skipToken : () => fetchTrack(id),
    gcTime: KEPT_OUT_OF_SIGHT_MS,
  }).data;
}

/** The track, if a row has shown it lately. */
export function knownTrack(id: TrackId | undefined): Track | undefined {
  return queryClient.getQueryData<Track | null>(keyOf(id)) ?? undefined;
}
