import { MicVocal } from "lucide-react";
import { commands } from "@/backend";
import { Empty, FilterInput, Loaded, openMenu, Section, Tile, ViewHeader } from "@/design";
import { TileGrid } from "@/features/albums/TileGrid";
import { useFiltered } from "@/features/albums/useFiltered";
import { radioItem } from "@/features/radio/menu";
import { go, useVisitState } from "@/frame";
import { trackCount } from "@/i18n/format";
import { play, trackIds } from "@/tracks";
import { mergeItems } from "./merging";
import { t } from "./strings";

export function ArtistsView() {
  const [filter, setFilter] = useVisitState("filter", "");
  const artists = useFiltered("artists", commands.artists, commands.findArtists, filter);
  return (
    <>
      <ViewHeader title={t("artists")} subtitle={t("count", { count: artists.data?.length ?? 0 })}>
        <FilterInput label={t("filter")} value={filter} onChange={setFilter} />
      </ViewHeader>
      <Loaded
        query={artists}
        empty={<Empty icon={MicVocal} title={t("none")} text={t("noneText")} />}
      >
        {(found) => (
          <Section>
            <TileGrid items={found}>
              {(artist) => {
                const seed = { kind: "artist", id: artist.id } as const;
                return (
                  <Tile
                    key={artist.id}
                    round
                    art={{ track: artist.cover }}
                    title={artist.name}
                    subtitle={trackCount(artist.tracks)}
                    play={{
                      label: t("play", { name: artist.name }),
                      run: async () => play(await trackIds(seed)),
                    }}
                    onOpen={() => go({ view: "artist", id: artist.id })}
                    onContextMenu={(event) =>
                      openMenu(event, [[radioItem(seed)], mergeItems(artist)])
                    }
                  />
                );
              }}
            </TileGrid>
          </Section>
        )}
      </Loaded>
    </>
  );
}
