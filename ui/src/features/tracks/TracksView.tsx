import { Music, SearchX } from "lucide-react";
import type { Sort } from "@/backend";
import { Button, Empty, FilterInput, Loaded, ViewHeader } from "@/design";
import { ask } from "@/features/ask/turn";
import { AddMusicButton } from "@/features/welcome/AddMusicButton";
import { type PlaceOf, useVisitState } from "@/frame";
import { trackCount } from "@/i18n/format";
import { columns, PlayButtons, TrackTable, useTrackIds } from "@/tracks";
import { t } from "./strings";

const COLUMNS = Object.values(columns);

export function TracksView(place: PlaceOf<"tracks">) {
  const [search, setSearch] = useVisitState("search", place.search ?? "");
  const [sort, setSort] = useVisitState<Sort | null>("sort", null);
  const found = useTrackIds({ kind: "all" }, search, sort);
  return (
    <>
      <ViewHeader title={t("tracks")} subtitle={trackCount(found.data?.length ?? 0)}>
        <PlayButtons ids={found.data} />
        <FilterInput label={t("filter")} value={search} onChange={setSearch} />
        <AddMusicButton compact />
      </ViewHeader>
      <Loaded query={found} empty={<NoTracks search={search.trim()} />}>
        {(ids) => (
          <TrackTable
            label={t("tracks")}
            ids={ids}
            columns={COLUMNS}
            sort={sort}
            onSort={setSort}
          />
        )}
      </Loaded>
    </>
  );
}

function NoTracks({ search }: { search: string }) {
  return search ? (
    <Empty icon={SearchX} title={t("noMatch", { text: search })} text={t("noMatchText")}>
      <Button onClick={() => ask(search)}>{t("askInstead")}</Button>
    </Empty>
  ) : (
    <Empty icon={Music} title={t("empty")} text={t("emptyText")}>
      <AddMusicButton />
    </Empty>
  );
}
