import type {
  AlbumId,
  ArtistId,
  Centre,
  ConversationId,
  JourneyId,
  PlaylistId,
  TrackId,
} from "@/backend";

/** Where the listener can be. The last one is stored, so each holds plain JSON only. */
export type Place =
  | { view: "home" }
  | { view: "ask"; conversation?: ConversationId }
  | { view: "tracks"; search?: string }
  | { view: "similar"; id: TrackId }
  | { view: "explore"; centre?: Centre }
  | { view: "album"; id: AlbumId }
  | { view: "artist"; id: ArtistId }
  | { view: "albums" }
  | { view: "artists" }
  | { view: "likes" }
  | { view: "dislikes" }
  | { view: "history" }
  | { view: "staging" }
  | { view: "problems" }
  | { view: "profile" }
  | { view: "memory" }
  | { view: "collections" }
  | { view: "collection"; id: PlaylistId }
  | { view: "journeys"; from?: TrackId }
  | { view: "journey"; id: JourneyId }
  | { view: "settings"; section?: string }
  | { view: "nowPlaying" };

/** A view's props. */
export type PlaceOf<View extends Place["view"]> = Extract<Place, { view: View }>;
