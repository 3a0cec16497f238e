/** Every view, and its way in from the sidebar. A feature adds a line here and one to `Place`. */

import {
  Brain,
  Disc3,
  FileWarning,
  Heart,
  History,
  House,
  Inbox,
  ListMusic,
  type LucideIcon,
  MessageSquareText,
  MicVocal,
  Music,
  Route,
  Settings,
  ThumbsDown,
  UserRound,
  Waypoints,
} from "lucide-react";
import type { ComponentType } from "react";
import { AlbumsView } from "@/features/albums/AlbumsView";
import { AlbumView } from "@/features/albums/AlbumView";
import { t as albums } from "@/features/albums/strings";
import { ArtistsView } from "@/features/artists/ArtistsView";
import { ArtistView } from "@/features/artists/ArtistView";
import { t as artists } from "@/features/artists/strings";
import { AskView } from "@/features/ask/AskView";
import { t as ask } from "@/features/ask/strings";
import { CollectionsView } from "@/features/collections/CollectionsView";
import { CollectionView } from "@/features/collections/CollectionView";
import { t as collections } from "@/features/collections/strings";
import { ExploreView } from "@/features/graph/ExploreView";
import { t as graph } from "@/features/graph/strings";
import { HomeView } from "@/features/home/HomeView";
import { t as home } from "@/features/home/strings";
import { JourneysView } from "@/features/journeys/JourneysView";
import { JourneyView } from "@/features/journeys/JourneyView";
import { t as journeys } from "@/features/journeys/strings";
import { ProblemsView } from "@/features/library/ProblemsView";
import { t as library } from "@/features/library/strings";
import { MemoryView } from "@/features/memory/MemoryView";
import { t as memory } from "@/features/memory/strings";
import { NowPlayingView } from "@/features/nowPlaying/NowPlayingView";
import { ProfileView } from "@/features/profile/ProfileView";
import { t as profile } from "@/features/profile/strings";
import { SettingsView } from "@/features/settings/SettingsView";
import { t as settings } from "@/features/settings/strings";
import { SimilarView } from "@/features/similar/SimilarView";
import { StagingView } from "@/features/staging/StagingView";
import { t as staging } from "@/features/staging/strings";
import { t as tracks } from "@/features/tracks/strings";
import { TracksView } from "@/features/tracks/TracksView";
import { HistoryView } from "@/features/verdicts/HistoryView";
import { t as verdicts } from "@/features/verdicts/strings";
import { DislikesView, LikesView } from "@/features/verdicts/views";
import type { Place, PlaceOf } from "./places";

export const views: { [View in Place["view"]]: ComponentType<PlaceOf<View>> } = {
  home: HomeView,
  ask: AskView,
  tracks: TracksView,
  similar: SimilarView,
  explore: ExploreView,
  albums: AlbumsView,
  album: AlbumView,
  artists: ArtistsView,
  artist: ArtistView,
  likes: LikesView,
  dislikes: DislikesView,
  history: HistoryView,
  collections: CollectionsView,
  collection: CollectionView,
  journeys: JourneysView,
  journey: JourneyView,
  staging: StagingView,
  problems: ProblemsView,
  profile: ProfileView,
  memory: MemoryView,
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
    {
      place: { view: "journeys" },
      icon: Route,
      label: () => journeys("journeys"),
      within: ["journey"],
    },
    { place: { view: "explore" }, icon: Waypoints, label: () => graph("explore") },
  ],
  library: [
    { place: { view: "tracks" }, icon: Music, label: () => tracks("tracks") },
    { place: { view: "albums" }, icon: Disc3, label: () => albums("albums"), within: ["album"] },
    {
      place: { view: "artists" },
      icon: MicVocal,
      label: () => artists("artists"),
      within: ["artist"],
    },
    { place: { view: "staging" }, icon: Inbox, label: () => staging("staging") },
    { place: { view: "problems" }, icon: FileWarning, label: () => library("problems") },
  ],
  you: [
    { place: { view: "likes" }, icon: Heart, label: () => verdicts("likes") },
    {
      place: { view: "collections" },
      icon: ListMusic,
      label: () => collections("collections"),
      within: ["collection"],
    },
    { place: { view: "history" }, icon: History, label: () => verdicts("history") },
    { place: { view: "dislikes" }, icon: ThumbsDown, label: () => verdicts("dislikes") },
    { place: { view: "profile" }, icon: UserRound, label: () => profile("profile") },
    { place: { view: "memory" }, icon: Brain, label: () => memory("memory") },
  ],
  foot: [{ place: { view: "settings" }, icon: Settings, label: () => settings("settings") }],
};
