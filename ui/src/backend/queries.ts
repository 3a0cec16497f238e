/**
 * What has been read from Rust. Nothing goes stale by time: an event names what to read again, by
 * the first word of its key (see `events.ts`), whichever process made the change.
 */

import { QueryClient, useQuery } from "@tanstack/react-query";
import { commands } from "./bindings";

export const queryClient = new QueryClient({
  defaultOptions: {
    // By default, queries wait whenever the computer is offline.
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

export const settingsQuery = { queryKey: ["settings"], queryFn: commands.settings };

export function useSettings() {
  return useQuery(settingsQuery);
}

export const desktopQuery = { queryKey: ["settings", "desktop"], queryFn: commands.desktop };

export function useDesktop() {
  return useQuery(desktopQuery);
}

export const countsQuery = { queryKey: ["library", "counts"], queryFn: commands.counts };
export const homeQuery = { queryKey: ["library", "home"], queryFn: commands.home };

export function useCounts() {
  return useQuery(countsQuery);
}

export function useJobs() {
  return useQuery({ queryKey: ["jobs"], queryFn: commands.jobs }).data ?? [];
}
