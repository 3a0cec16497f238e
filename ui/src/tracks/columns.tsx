import type { ReactNode } from "react";
import type { SortKey, Track } from "@/backend";
import { clock, day, number } from "@/i18n/format";
import { AlbumLink, ArtistLinks } from "./links";
import { t } from "./strings";
import styles from "./table.module.css";

/** A column between the title and the length, which every table has. */
export interface Column {
  id: string;
  title(): string;
  /** A grid track: `56px`, or `2fr` beside the title's `4fr`. */
  width: string;
  /** The narrowest table that has room for it, in pixels. */
  from?: number;
  numeric?: boolean;
  sortBy?: SortKey;
  /** Plain text is cut to one line. */
  cell(track: Track, row: number): ReactNode;
}

function column(id: Parameters<typeof t>[0], rest: Omit<Column, "id" | "title">): Column {
  return { id, title: () => t(id), ...rest };
}

export const columns = {
  artist: column("artist", {
    width: "3fr",
    sortBy: "artist",
    cell: (track) => <ArtistLinks track={track} />,
  }),
  album: column("album", {
    width: "3fr",
    from: 600,
    sortBy: "album",
    cell: (track) => <AlbumLink track={track} />,
  }),
  genre: column("genre", {
    width: "2fr",
    from: 1040,
    sortBy: "genre",
    cell: (track) => track.genres.join(", "),
  }),
  year: column("year", {
    width: "48px",
    from: 740,
    numeric: true,
    sortBy: "year",
    cell: (track) => track.year,
  }),
  bpm: column("bpm", {
    width: "48px",
    from: 860,
    numeric: true,
    sortBy: "bpm",
    cell: (track) => track.bpm && Math.round(track.bpm),
  }),
  energy: column("energy", {
    width: "60px",
    from: 920,
    sortBy: "energy",
    cell: (track) => track.energy !== null && <Meter share={track.energy} label={t("energy")} />,
  }),
  plays: column("plays", {
    width: "52px",
    from: 1160,
    numeric: true,
    sortBy: "plays",
    cell: (track) => track.plays > 0 && number(track.plays),
  }),
  added: column("added", {
    width: "104px",
    from: 1300,
    sortBy: "added",
    cell: (track) => day(track.added_at),
  }),
};

export const duration = column("duration", {
  width: "52px",
  numeric: true,
  sortBy: "duration",
  cell: (track) => track.duration_s !== null && clock(track.duration_s),
});

/** A share from 0 to 1, as a short bar. */
export function Meter({ share, label }: { share: number; label: string }) {
  const percent = `${Math.round(share * 100)}%`;
  return (
    <span className={styles.meter} role="img" aria-label={`${label} ${percent}`} title={percent}>
      <span style={{ width: percent }} />
    </span>
  );
}
