import { Disc3 } from "lucide-react";
import { type Album, commands } from "@/backend";
import { Empty, FilterInput, Loaded, openMenu, Section, Select, Tile, ViewHeader } from "@/design";
import { radioItem } from "@/features/radio/menu";
import { go, useVisitState } from "@/frame";
import { facts } from "@/i18n/format";
import { play, trackIds, trackMenu } from "@/tracks";
import { t } from "./strings";
import { TileGrid } from "./TileGrid";
import { useFiltered } from "./useFiltered";

const ORDERS = {
  byTitle: () => 0,
  byArtist: (a: Album, b: Album) => albumCredit(a).localeCompare(albumCredit(b)),
  byYear: (a: Album, b: Album) => (b.year ?? 0) - (a.year ?? 0),
  byAdded: (a: Album, b: Album) => b.added_at - a.added_at,
};
type Order = keyof typeof ORDERS;

export function AlbumsView() {
  const [filter, setFilter] = useVisitState("filter", "");
  const [order, setOrder] = useVisitState<Order>("order", "byTitle");
  const albums = useFiltered("albums", () => commands.albums(null), commands.findAlbums, filter);
  const orders = (Object.keys(ORDERS) as Order[]).map((value) => ({ value, label: t(value) }));
  return (
    <>
      <ViewHeader title={t("albums")} subtitle={t("count", { count: albums.data?.length ?? 0 })}>
        <Select label={t("order")} value={order} options={orders} onChange={setOrder} />
        <FilterInput label={t("filter")} value={filter} onChange={setFilter} />
      </ViewHeader>
      <Loaded query={albums} empty={<Empty icon={Disc3} title={t("none")} text={t("noneText")} />}>
        {(found) => (
          <Section>
            <AlbumGrid albums={[...found].sort(ORDERS[order])} />
          </Section>
        )}
      </Loaded>
    </>
  );
}

export function albumCredit(album: Album): string {
  return album.artist ?? (album.compilation ? t("various") : "");
}

export function AlbumGrid({ albums }: { albums: Album[] }) {
  return (
    <TileGrid items={albums}>
      {(album) => {
        const seed = { kind: "album", id: album.id } as const;
        return (
          <Tile
            key={album.id}
            art={{ track: album.cover, album: album.id }}
            title={album.title}
            subtitle={facts(albumCredit(album), album.year)}
            play={{
              label: t("play", { name: album.title }),
              run: async () => play(await trackIds(seed)),
            }}
            onOpen={() => go({ view: "album", id: album.id })}
            onContextMenu={async (event) =>
              openMenu(event, [[radioItem(seed)], ...trackMenu(await trackIds(seed))])
            }
          />
        );
      }}
    </TileGrid>
  );
}
