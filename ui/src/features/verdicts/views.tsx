/** What the listener liked, disliked and removed. */

import { Heart, type LucideIcon, ThumbsDown, Trash2, Undo2 } from "lucide-react";
import { commands, type Sort, type TrackId } from "@/backend";
import { Button, Empty, FilterInput, Loaded, Tabs, ViewHeader } from "@/design";
import { useVisitState } from "@/frame";
import { trackCount } from "@/i18n/format";
import { type Column, columns, PlayButtons, rate, TrackTable, useTrackIds } from "@/tracks";
import { t } from "./strings";

const LIKED_COLUMNS = [columns.album, columns.plays];

export function LikesView() {
  const [search, setSearch] = useVisitState("search", "");
  const [sort, setSort] = useVisitState<Sort | null>("sort", null);
  const liked = useTrackIds({ kind: "liked" }, search, sort);
  return (
    <>
      <ViewHeader title={t("likes")} subtitle={trackCount(liked.data?.length ?? 0)}>
        <PlayButtons ids={liked.data} />
        <FilterInput label={t("filter")} value={search} onChange={setSearch} />
      </ViewHeader>
      <Loaded
        query={liked}
        empty={<Empty icon={Heart} title={t("noLikes")} text={t("noLikesText")} />}
      >
        {(ids) => (
          <TrackTable
            label={t("likes")}
            {...{ ids, sort }}
            art
            columns={LIKED_COLUMNS}
            onSort={setSort}
          />
        )}
      </Loaded>
    </>
  );
}

const KINDS: Record<"disliked" | "removed", { icon: LucideIcon; undo(ids: TrackId[]): unknown }> = {
  disliked: { icon: ThumbsDown, undo: (ids) => rate(ids, "undisliked") },
  removed: { icon: Trash2, undo: commands.bringBack },
};

export function DislikesView() {
  const [kind, setKind] = useVisitState<keyof typeof KINDS>("kind", "disliked");
  const { icon, undo } = KINDS[kind];
  const undoing: Column = {
    id: "undo",
    title: () => t("undo"),
    width: "96px",
    cell: ({ id }) => (
      <Button kind="quiet" icon={Undo2} tabIndex={-1} onClick={() => undo([id])}>
        {t("undo")}
      </Button>
    ),
  };
  const options = (["disliked", "removed"] as const).map((value) => ({ value, label: t(value) }));
  return (
    <>
      <ViewHeader title={t("dislikes")} subtitle={t(`${kind}Text`)} />
      <Tabs label={t("dislikes")} value={kind} options={options} onChange={setKind} />
      <Loaded query={useTrackIds({ kind })} empty={<Empty icon={icon} title={t("nothing")} />}>
        {(ids) => (
          <TrackTable
            label={t(kind)}
            ids={ids}
            art
            columns={[columns.album, undoing]}
            onRemove={(rows) => undo(rows.flatMap((row) => ids[row] ?? []))}
            menu={(chosen) => [{ label: t("undo"), icon: Undo2, run: () => undo(chosen) }]}
          />
        )}
      </Loaded>
    </>
  );
}
