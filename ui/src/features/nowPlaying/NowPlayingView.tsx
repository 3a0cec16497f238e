import { useQuery } from "@tanstack/react-query";
import { Disc3, Ellipsis } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { commands, type Track } from "@/backend";
import {
  artOf,
  Button,
  Cover,
  Empty,
  Failed,
  IconButton,
  Loading,
  openMenu,
  useTint,
} from "@/design";
import { FindLyrics } from "@/features/online/FindLyrics";
import { usePlayer } from "@/features/player/status";
import { useStagedTags } from "@/features/staging/staging";
import { go } from "@/frame";
import { facts } from "@/i18n/format";
import { AlbumLink, ArtistLinks, LikeButton, trackMenu, useTrack } from "@/tracks";
import { Lyrics } from "./Lyrics";
import styles from "./nowPlaying.module.css";
import { t } from "./strings";

export function NowPlayingView() {
  const id = usePlayer((status) => status.track);
  const track = useTrack(id);
  const preview = useStagedTags(usePlayer((status) => status.staged));
  if (preview) return <Empty icon={Disc3} title={preview.title} text={t("preview")} />;
  if (track) return <Stage key={track.id} track={track} />;
  if (id !== null && track === undefined) return <Loading />;
  return (
    <Empty icon={Disc3} title={t("nothing")} text={t("nothingText")}>
      <Button onClick={() => go({ view: "home" })}>{t("choose")}</Button>
    </Empty>
  );
}

function Stage({ track }: { track: Track }) {
  const tint = useTint(artOf(track));
  const lyrics = useQuery({
    queryKey: ["library", "lyrics", track.id],
    queryFn: () => commands.lyrics(track.id),
  });
  const lines = lyrics.data?.lines ?? [];
  return (
    <div className={styles.stage} style={{ "--tint": tint } as CSSProperties} data-now-playing>
      {!lyrics.isPending && (
        <Sleeve track={track}>{lines.length === 0 && <FindLyrics track={track.id} />}</Sleeve>
      )}
      {lines.length > 0 && <Lyrics lines={lines} />}
      {lyrics.isError && <Failed error={lyrics.error} onRetry={() => lyrics.refetch()} />}
    </div>
  );
}

function Sleeve({ track, children }: { track: Track; children: ReactNode }) {
  const tempo = track.bpm !== null && t("bpm", { bpm: Math.round(track.bpm) });
  return (
    <div className={styles.sleeve}>
      <Cover art={artOf(track)} className={styles.cover} />
      <div className={styles.heading}>
        <h1 title={track.title}>{track.title}</h1>
        <LikeButton track={track} />
        <IconButton
          icon={Ellipsis}
          label={t("more")}
          onClick={(event) => openMenu(event, trackMenu([track.id]).slice(1))}
        />
      </div>
      <p className={styles.artists}>
        <ArtistLinks track={track} />
      </p>
      <p className={styles.facts}>
        <AlbumLink track={track} />
        <span className="one-line">{facts(track.year, track.genres[0], tempo)}</span>
      </p>
      {children}
    </div>
  );
}
