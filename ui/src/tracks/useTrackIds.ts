import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { commands, type Scope, type Sort, type TrackQuery } from "@/backend";

export function trackIds(scope: Scope, search = "", sort: Sort | null = null) {
  const query: TrackQuery = { scope, search, sort };
  return commands.trackIds(query);
}

/** The last list stays in sight while the next is fetched, so typing a filter does not flicker. */
export function useTrackIds(scope: Scope, search = "", sort: Sort | null = null) {
  return useQuery({
    queryKey: ["library", "ids", scope, search, sort],
    queryFn: () => trackIds(scope, search, sort),
    placeholderData: keepPreviousData,
    gcTime: 20_000,
  });
}
