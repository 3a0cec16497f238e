import { Fragment } from "react";
import type { Track } from "@/backend";
import { go, type Place } from "@/frame";
import { t } from "./strings";

export function creditOf(track: Track): string {
  return track.credit ?? (track.artists.join(", ") || t("unknownArtist"));
}

/** Out of the tab order: from the keyboard, the track's menu leads to the same places. */
function Link({ to, children }: { to: Place; children: string }) {
  return (
    <button type="button" className="link one-line" tabIndex={-1} onClick={() => go(to)}>
      {children}
    </button>
  );
}

export function ArtistLinks({ track }: { track: Track }) {
  if (track.artist_ids.length === 0) return <span className="one-line">{creditOf(track)}</span>;
  return track.artist_ids.map((id, position) => (
    <Fragment key={id}>
      {position > 0 && <span>,&nbsp;</span>}
      <Link to={{ view: "artist", id }}>{track.artists[position] ?? ""}</Link>
    </Fragment>
  ));
}

export function AlbumLink({ track }: { track: Track }) {
  if (track.album_id === null || track.album === null) return null;
  return <Link to={{ view: "album", id: track.album_id }}>{track.album}</Link>;
}
