/** Tracks wherever they appear: their table, their menu, and what can be done to them. */

export { append, play, playNext, rate, shuffle, toggleLike } from "./actions";
export { LikeButton, PlayButtons } from "./buttons";
export { type Column, columns, Meter } from "./columns";
export { AlbumLink, ArtistLinks, creditOf } from "./links";
export { trackMenu } from "./menu";
export { moved } from "./selection";
export { TrackTable } from "./TrackTable";
export { knownTrack, useTrack } from "./useTrack";
export { trackIds, useTrackIds } from "./useTrackIds";
