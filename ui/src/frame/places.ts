import type { AlbumId, ArtistId, ConversationId, TrackId } from "@/backend";

/** Where the listener can be. The last one is stored, so each holds plain JSON only. */
export type Place =
  | { view: "home" }
  | { view: "ask"; conversation?: ConversationId }
  | { view: "tracks"; search?: string }
  | { view: "similar"; id: TrackId }
  | { view: "album"; id: AlbumId }
  | { view: "artist"; id: ArtistId }
  | { view: "settings"; section?: string }
  | { view: "nowPlaying" };

/** A view's props. */
export type PlaceOf<View extends Place["view"]> = Extract<Place, { view: View }>;
