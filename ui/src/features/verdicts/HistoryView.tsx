import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useMemo } from "react";
import { commands, type HistoryEntry } from "@/backend";
import { Button, Empty, Loaded, Section, ViewHeader } from "@/design";
import { useVisitState } from "@/frame";
import { locale } from "@/i18n";
import { day, facts } from "@/i18n/format";
import { type Column, columns, play, TrackTable } from "@/tracks";
import { t } from "./strings";

const PAGE = 300;

export function HistoryView() {
  const [limit, setLimit] = useVisitState("limit", PAGE);
  const history = useQuery({
    queryKey: ["library", "history", limit],
    queryFn: () => commands.history(null, limit),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <ViewHeader title={t("history")} />
      <Loaded
        query={history}
        empty={<Empty icon={History} title={t("noHistory")} text={t("noHistoryText")} />}
      >
        {(entries) => <Entries entries={entries} />}
      </Loaded>
      {history.data?.length === limit && (
        <Section>
          <Button onClick={() => setLimit(limit + PAGE)}>{t("earlier")}</Button>
        </Section>
      )}
    </>
  );
}

function Entries({ entries }: { entries: HistoryEntry[] }) {
  const ids = useMemo(() => entries.map(({ track }) => track.id), [entries]);
  const when: Column = {
    id: "when",
    title: () => t("when"),
    width: "220px",
    cell(_, row) {
      const { at = 0, kind } = entries[row] ?? {};
      const time = new Date(at).toLocaleTimeString(locale(), { timeStyle: "short" });
      return facts(`${day(at)} ${time}`, kind === "skip" && t("skipped"));
    },
  };
  return (
    <TrackTable
      label={t("history")}
      ids={ids}
      art
      columns={[columns.album, when]}
      onPlay={(row) => play(ids.slice(row, row + 1))}
    />
  );
}
