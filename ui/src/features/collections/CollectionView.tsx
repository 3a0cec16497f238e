import { useQuery } from "@tanstack/react-query";
import { Ellipsis, ListMusic, ListX } from "lucide-react";
import { commands, type TrackId } from "@/backend";
import { Empty, IconButton, Loaded, openMenu, ViewHeader } from "@/design";
import { keepUndo, offerUndo } from "@/features/undo/undo";
import type { PlaceOf } from "@/frame";
import { trackCount } from "@/i18n/format";
import { moved, PlayButtons, TrackTable } from "@/tracks";
import { collectionMenu, nameOf, useCollections } from "./actions";
import { summary } from "./CollectionsView";
import { t } from "./strings";

export function CollectionView({ id }: PlaceOf<"collection">) {
  const collection = useCollections().data?.find((each) => each.id === id);
  const name = collection ? nameOf(collection) : "";
  const isLive = Boolean(collection?.plan);
  // A live one holds still while the listener likes and skips through it.
  const tracks = useQuery({
    queryKey: [isLive ? "live" : "library", "collection", id],
    queryFn: () => commands.collectionTracks(id),
    gcTime: 0,
  });
  function editing(ids: TrackId[]) {
    async function onRemove(rows: number[]) {
      const leaving = new Set(rows);
      const staying = ids.filter((_, row) => !leaving.has(row));
      const act = await commands.setCollectionTracks(id, staying);
      offerUndo(t("tookOut", { tracks: trackCount(rows.length), name }), act);
    }
    async function onMove(rows: number[], before: number) {
      const act = await commands.setCollectionTracks(id, moved(ids, rows, before));
      keepUndo(t("moved", { tracks: trackCount(rows.length), name }), act);
    }
    return {
      onRemove,
      onMove,
      menu: (_: TrackId[], rows: number[]) => [
        { label: t("takeOut"), icon: ListX, run: () => onRemove(rows) },
      ],
    };
  }
  return (
    <>
      {collection && (
        <ViewHeader
          kicker={t("collection")}
          title={name}
          subtitle={summary(collection)}
          art={{ track: tracks.data?.[0], album: id }}
        >
          <PlayButtons ids={tracks.data} />
          <IconButton
            icon={Ellipsis}
            label={t("more")}
            onClick={(event) => openMenu(event, [collectionMenu(collection)])}
          />
        </ViewHeader>
      )}
      <Loaded
        query={tracks}
        empty={
          <Empty icon={ListMusic} title={t("empty")} text={t(isLive ? "emptyLive" : "emptyText")} />
        }
      >
        {(ids) => (
          <TrackTable label={t("collection")} ids={ids} art {...(isLive ? {} : editing(ids))} />
        )}
      </Loaded>
    </>
  );
}
