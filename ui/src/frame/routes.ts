/** Every view, and its way in from the sidebar. A feature adds a line here and one to `Place`. */

import { House, type LucideIcon, MessageSquareText, Music, Settings } from "lucide-react";
import type { ComponentType } from "react";
import { AskView } from "@/features/ask/AskView";
import { t as ask } from "@/features/ask/strings";
import { HomeView } from "@/features/home/HomeView";
import { t as home } from "@/features/home/strings";
import { NowPlayingView } from "@/features/nowPlaying/NowPlayingView";
import { SettingsView } from "@/features/settings/SettingsView";
import { t as settings } from "@/features/settings/strings";
import { SimilarView } from "@/features/similar/SimilarView";
import { t as tracks } from "@/features/tracks/strings";
import { TracksView } from "@/features/tracks/TracksView";
import type { Place, PlaceOf } from "./places";

export const views: { [View in Place["view"]]?: ComponentType<PlaceOf<View>> } = {
  home: HomeView,
  ask: AskView,
  tracks: TracksView,
  similar: SimilarView,
  settings: SettingsView,
  nowPlaying: NowPlayingView,
};

export interface SidebarItem {
  place: Place;
  icon: LucideIcon;
  label(): string;
  /** Other views that keep it lit. */
  within?: Place["view"][];
}

export const sidebar: Record<"listen" | "library" | "you" | "foot", SidebarItem[]> = {
  listen: [
    { place: { view: "home" }, icon: House, label: () => home("home") },
    { place: { view: "ask" }, icon: MessageSquareText, label: () => ask("ask") },
  ],
  library: [{ place: { view: "tracks" }, icon: Music, label: () => tracks("tracks") }],
  you: [],
  foot: [{ place: { view: "settings" }, icon: Settings, label: () => settings("settings") }],
};
