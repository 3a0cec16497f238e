import { useQuery } from "@tanstack/react-query";
import { Ellipsis } from "lucide-react";
import { commands, type Sort } from "@/backend";
import { IconButton, Loaded, openMenu, Section, ViewHeader } from "@/design";
import { AlbumGrid } from "@/features/albums/AlbumsView";
import { t as albumWords } from "@/features/albums/strings";
import { exploreItem } from "@/features/graph/menu";
import { RadioButton } from "@/features/radio/RadioButton";
import { type PlaceOf, useVisitState } from "@/frame";
import { facts, trackCount } from "@/i18n/format";
import { columns, PlayButtons, TrackTable, useTrackIds } from "@/tracks";
import { mergeItems } from "./merging";
import { t } from "./strings";

const COLUMNS = [columns.album, columns.year, columns.energy];

export function ArtistView({ id }: PlaceOf<"artist">) {
  const [sort, setSort] = useVisitState<Sort | null>("sort", null);
  const ids = useTrackIds({ kind: "artist", id }, "", sort).data;
  const query = useQuery({
    queryKey: ["library", "artist", id],
    queryFn: () => Promise.all([commands.artist(id), commands.albums(id)]),
  });
  return (
    <Loaded query={query}>
      {([artist, albums]) => (
        <>
          <ViewHeader
            kicker={t("artist")}
            title={artist.name}
            subtitle={facts(
              trackCount(artist.tracks),
              artist.merged.length > 0 && t("alsoSpelt", { names: artist.merged.join(", ") }),
            )}
            art={{ track: artist.cover }}
            round
          >
            <PlayButtons ids={ids} />
            <RadioButton seed={{ kind: "artist", id }} />
            <IconButton
              icon={Ellipsis}
              label={albumWords("more")}
              onClick={(event) =>
                openMenu(event, [[exploreItem({ kind: "artist", id })], mergeItems(artist)])
              }
            />
          </ViewHeader>
          {albums.length > 0 && (
            <Section title={albumWords("albums")}>
              <AlbumGrid albums={albums} />
            </Section>
          )}
          {ids && (
            <TrackTable label={artist.name} {...{ ids, sort }} columns={COLUMNS} onSort={setSort} />
          )}
        </>
      )}
    </Loaded>
  );
}
