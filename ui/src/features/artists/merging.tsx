/** Two spellings of one artist, made one. No file changes. */

import { Merge, Split } from "lucide-react";
import { useState } from "react";
import { type Artist, commands } from "@/backend";
import { Cover, Dialog, FilterInput, type MenuItem, openDialog, Row, Rows } from "@/design";
import { useFiltered } from "@/features/albums/useFiltered";
import { offerUndo } from "@/features/undo/undo";
import { replace, useNavigation } from "@/frame";
import { trackCount } from "@/i18n/format";
import { t } from "./strings";

const MOST_SHOWN = 6;

export function mergeItems(artist: Artist): (MenuItem | false)[] {
  return [
    {
      label: t("merge"),
      icon: Merge,
      run: () => openDialog((close) => <MergeDialog from={artist} close={close} />),
    },
    artist.merged.length > 0 && {
      label: t("split"),
      icon: Split,
      run: async () =>
        offerUndo(t("separated", { name: artist.name }), await commands.unmergeArtist(artist.id)),
    },
  ];
}

function MergeDialog({ from, close }: { from: Artist; close(): void }) {
  const [filter, setFilter] = useState("");
  const found = useFiltered("artists", commands.artists, commands.findArtists, filter).data ?? [];
  async function merge(into: Artist) {
    close();
    if (useNavigation.getState().current.place.view === "artist")
      replace({ view: "artist", id: into.id });
    const act = await commands.mergeArtists(from.id, into.id);
    offerUndo(t("merged", { from: from.name, into: into.name }), act);
  }
  return (
    <Dialog title={t("mergeTitle", { name: from.name })} onClose={close}>
      <FilterInput label={t("filter")} value={filter} onChange={setFilter} />
      <Rows>
        {found
          .filter(({ id }) => id !== from.id)
          .slice(0, MOST_SHOWN)
          .map((artist) => (
            <Row
              key={artist.id}
              lead={<Cover art={{ track: artist.cover }} size={36} round />}
              title={artist.name}
              detail={trackCount(artist.tracks)}
              onOpen={() => merge(artist)}
            />
          ))}
      </Rows>
    </Dialog>
  );
}
