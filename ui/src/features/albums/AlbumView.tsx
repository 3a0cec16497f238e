import { useQuery } from "@tanstack/react-query";
import { Ellipsis } from "lucide-react";
import { useMemo } from "react";
import { type Album, commands, type Track } from "@/backend";
import { IconButton, Loaded, openMenu, Section, ViewHeader } from "@/design";
import { RadioButton } from "@/features/radio/RadioButton";
import { go, type PlaceOf } from "@/frame";
import { facts, length, trackCount } from "@/i18n/format";
import { columns, PlayButtons, play, TrackTable, trackIds, trackMenu } from "@/tracks";
import { albumCredit } from "./AlbumsView";
import { t } from "./strings";

const COLUMNS = [columns.artist, columns.bpm, columns.energy];

export function AlbumView({ id }: PlaceOf<"album">) {
  const query = useQuery({
    queryKey: ["library", "album", id],
    queryFn: async () => ({
      album: await commands.album(id),
      tracks: await commands.tracks(await trackIds({ kind: "album", id })),
    }),
  });
  return <Loaded query={query}>{(found) => <Sleeve {...found} />}</Loaded>;
}

function Sleeve({ album, tracks }: { album: Album; tracks: Track[] }) {
  const ids = useMemo(() => tracks.map(({ id }) => id), [tracks]);
  const discs = useMemo(() => discsOf(tracks), [tracks]);
  const { artist_id } = album;
  const credit = artist_id !== null && (
    <button type="button" className="link" onClick={() => go({ view: "artist", id: artist_id })}>
      {album.artist}
    </button>
  );
  const about = facts(
    !credit && albumCredit(album),
    album.year,
    trackCount(album.tracks),
    length(album.duration_s),
  );
  return (
    <>
      <ViewHeader
        kicker={t(album.compilation ? "compilation" : "album")}
        title={album.title}
        subtitle={
          <span>
            {credit}
            {credit && " · "}
            {about}
          </span>
        }
        art={{ track: album.cover, album: album.id }}
      >
        <PlayButtons ids={ids} />
        <RadioButton seed={{ kind: "album", id: album.id }} />
        <IconButton
          icon={Ellipsis}
          label={t("more")}
          onClick={(event) => openMenu(event, trackMenu(ids))}
        />
      </ViewHeader>
      {discs.map(({ number, start, own }) => (
        <Section key={number} title={discs.length > 1 ? t("disc", { number }) : undefined} bleed>
          <TrackTable
            label={t("disc", { number })}
            ids={own}
            columns={COLUMNS}
            trackNumbers
            headless={start > 0}
            onPlay={(row) => play(ids, start + row)}
          />
        </Section>
      ))}
    </>
  );
}

/** `tracks` are in the album's order. */
function discsOf(tracks: Track[]) {
  const discs: { number: number; start: number; own: number[] }[] = [];
  for (const [start, track] of tracks.entries()) {
    const number = track.disc_no ?? 1;
    if (discs.at(-1)?.number !== number) discs.push({ number, start, own: [] });
    discs.at(-1)?.own.push(track.id);
  }
  return discs;
}
