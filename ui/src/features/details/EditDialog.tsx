import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { commands, type Edit, type Facet, type TrackDetails, type TrackId } from "@/backend";
import { Button, Dialog, Facts, openDialog, TextInput, Words } from "@/design";
import { locale } from "@/i18n";
import { trackCount } from "@/i18n/format";
import styles from "./details.module.css";
import { t } from "./strings";

export const FACETS: Facet[] = [
  "genre",
  "mood",
  "scenario",
  "theme",
  "language",
  "region",
  "instrument",
];

export async function editTracks(ids: TrackId[]) {
  const one =
    ids.length === 1 && ids[0] !== undefined ? await commands.details(ids[0], locale()) : undefined;
  openDialog((close) => <EditDialog {...{ ids, one, close }} />);
}

/** Only the fields that were touched are changed, so many tracks can be edited at once. */
function EditDialog({ ids, one, close }: { ids: TrackId[]; one?: TrackDetails; close(): void }) {
  const [edit, setEdit] = useState<Edit>({});
  const change = (more: Edit) =>
    setEdit((edit) => ({ ...edit, ...more, labels: { ...edit.labels, ...more.labels } }));
  const placeholder = one ? "" : t("unchanged");
  const text = (field: "title" | "album") => (
    <TextInput
      aria-label={t(field)}
      placeholder={placeholder}
      maxLength={500}
      value={edit[field] ?? one?.track[field] ?? ""}
      onChange={(event) => change({ [field]: event.target.value })}
    />
  );
  const own = (facet: Facet) =>
    one?.labels.filter((label) => label.facet === facet).map(({ name }) => name) ?? [];
  const fields: [string, ReactNode][] = [
    [t("title"), one && text("title")],
    [
      t("artists"),
      <Words
        key="artists"
        label={t("artists")}
        placeholder={placeholder || t("add")}
        words={edit.artists ?? one?.track.artists ?? []}
        onChange={(artists) => change({ artists })}
      />,
    ],
    [t("album"), text("album")],
    [
      t("year"),
      <TextInput
        key="year"
        aria-label={t("year")}
        type="number"
        min={0}
        max={9999}
        placeholder={placeholder}
        value={(edit.year ?? one?.track.year) || ""}
        onChange={(event) => change({ year: Number(event.target.value) })}
      />,
    ],
    ...FACETS.map((facet): [string, ReactNode] => [
      t(facet),
      <Labels
        key={facet}
        facet={facet}
        placeholder={placeholder}
        words={edit.labels?.[facet] ?? own(facet)}
        onChange={(words) => change({ labels: { [facet]: words } })}
      />,
    ]),
  ];
  async function submit() {
    await commands.editTracks(ids, edit);
    close();
  }
  const actions = (
    <Button type="submit" kind="primary">
      {t("save")}
    </Button>
  );
  return (
    <Dialog
      title={t("editTitle", { name: one?.track.title ?? trackCount(ids.length) })}
      wide
      actions={actions}
      onSubmit={submit}
      onClose={close}
    >
      <p className="muted">{t("editText")}</p>
      <div className={styles.form}>
        <Facts facts={fields} />
      </div>
    </Dialog>
  );
}

function Labels(props: {
  facet: Facet;
  placeholder: string;
  words: string[];
  onChange(words: string[]): void;
}) {
  const { data } = useQuery({
    queryKey: ["labels", props.facet, locale()],
    queryFn: () => commands.knownLabels(props.facet, locale()),
  });
  return (
    <Words
      {...props}
      label={t(props.facet)}
      placeholder={props.placeholder || t("add")}
      suggestions={data}
    />
  );
}
