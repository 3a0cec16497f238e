import { useQuery } from "@tanstack/react-query";
import { type CSSProperties, useState } from "react";
import type { Track } from "@/backend";
import { homeQuery } from "@/backend/queries";
import { artOf, Loaded, openMenu, Section, Tile, useWidth } from "@/design";
import { go } from "@/frame";
import { creditOf, play, trackIds, trackMenu } from "@/tracks";
import styles from "./home.module.css";
import { t } from "./strings";

const NARROWEST_TILE_PX = 148;

/** The listener's own music, a row of sleeves for each way back into it. */
export function Shelves() {
  const home = useQuery(homeQuery);
  return (
    <Loaded query={home}>
      {({ recently_played, recently_added, rediscover }) => (
        <>
          <Shelf title={t("recent")} tracks={recently_played} />
          <Shelf title={t("added")} tracks={recently_added} albums />
          <Shelf title={t("rediscover")} tracks={rediscover} />
        </>
      )}
    </Loaded>
  );
}

/** As many as fit on one line. With `albums`, each track stands for its album. */
function Shelf({ title, tracks, albums }: { title: string; tracks: Track[]; albums?: boolean }) {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const tiles = Math.floor(useWidth(element) / NARROWEST_TILE_PX);
  if (tracks.length === 0) return null;
  const ids = tracks.map(({ id }) => id);
  return (
    <Section title={title}>
      <div ref={setElement} className={styles.shelf} style={{ "--tiles": tiles } as CSSProperties}>
        {tracks.slice(0, tiles).map((track, position) => (
          <Sleeve key={track.id} track={track} album={albums} onPlay={() => play(ids, position)} />
        ))}
      </div>
    </Section>
  );
}

function Sleeve({ track, album, onPlay }: { track: Track; album?: boolean; onPlay(): void }) {
  const id = album ? track.album_id : null;
  const title = (id !== null && track.album) || track.title;
  const tracks = async () => (id === null ? [track.id] : trackIds({ kind: "album", id }));
  const run = id === null ? onPlay : async () => play(await tracks());
  return (
    <Tile
      art={artOf(track)}
      title={title}
      subtitle={creditOf(track)}
      play={{ label: t("play", { name: title }), run }}
      onOpen={id === null ? onPlay : () => go({ view: "album", id })}
      onContextMenu={async (event) => openMenu(event, trackMenu(await tracks()))}
    />
  );
}
