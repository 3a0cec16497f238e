import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { commands, type Facet, type TrackDetails, type TrackId } from "@/backend";
import { Button, Chip, Chips, Dialog, Facts, Loaded } from "@/design";
import { offerUndo } from "@/features/undo/undo";
import { locale } from "@/i18n";
import { clock, day, facts, keyName } from "@/i18n/format";
import { FACETS } from "./draft";
import { editTracks } from "./EditDialog";
import { t } from "./strings";

export function DetailsDialog({ id, close }: { id: TrackId; close(): void }) {
  const query = useQuery({
    queryKey: ["library", "details", id, locale()],
    queryFn: () => commands.details(id, locale()),
  });
  /** An open dialog would keep the toast's Undo out of reach. */
  async function revert() {
    const act = await commands.revertEdits([id]);
    close();
    offerUndo(t("reverted"), act);
  }
  function edit() {
    close();
    return editTracks([id]);
  }
  const actions = (
    <>
      {query.data?.edit && <Button onClick={revert}>{t("revert")}</Button>}
      <Button kind="primary" onClick={edit}>
        {t("edit")}
      </Button>
    </>
  );
  return (
    <Dialog title={query.data?.track.title ?? t("details")} wide actions={actions} onClose={close}>
      <Loaded query={query}>{(details) => <Facts facts={factsOf(details)} />}</Loaded>
    </Dialog>
  );
}

function factsOf({ track, ...details }: TrackDetails): [string, ReactNode][] {
  const labels = (facet: Facet) => {
    const own = details.labels.filter((label) => label.facet === facet);
    return (
      own.length > 0 && (
        <Chips>
          {own.map(({ name, source }) => (
            <Chip
              key={name}
              label={source === "inferred" ? t("guessed", { name }) : name}
              kind={source === "inferred" ? "guess" : "plain"}
              title={t(`source_${source}`)}
            />
          ))}
        </Chips>
      )
    );
  };
  return [
    [t("artists"), track.artists.join(", ")],
    [t("album"), facts(track.album, track.year, details.album_artist)],
    [t("composer"), details.composer],
    [t("work"), facts(details.work, details.movement)],
    [t("sounds"), details.sounds.join(", ")],
    [t("tempo"), track.bpm && `${Math.round(track.bpm)} BPM`],
    [t("key"), track.key && keyName(track.key)],
    [t("energy"), track.energy !== null && `${Math.round(100 * track.energy)}%`],
    ...FACETS.map((facet): [string, ReactNode] => [t(facet), labels(facet)]),
    [t("plays"), facts(String(track.plays), details.last_played && day(details.last_played))],
    [
      t("format"),
      facts(
        details.format,
        track.duration_s && clock(track.duration_s),
        `${(details.size_bytes / 1e6).toFixed(1)} MB`,
      ),
    ],
    [t("file"), track.path],
    [t("copies"), details.copies.map(({ path }) => path).join(", ")],
  ];
}
