import { useQuery } from "@tanstack/react-query";
import { Eraser } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, type Facet, type TrackDetails, type TrackId } from "@/backend";
import { Button, Dialog, Facts, IconButton, openDialog, TextInput, Words } from "@/design";
import { offerUndo } from "@/features/undo/undo";
import { locale } from "@/i18n";
import { trackCount } from "@/i18n/format";
import styles from "./details.module.css";
import { type Draft, draftOf, editOf, FACETS, type Field, type TextField } from "./draft";
import { t } from "./strings";

export async function editTracks(ids: TrackId[]) {
  const one =
    ids.length === 1 && ids[0] !== undefined ? await commands.details(ids[0], locale()) : undefined;
  openDialog((close) => <EditDialog {...{ ids, one, close }} />);
}

/** Only the fields that end up different are changed, so many tracks can be edited at once. */
function EditDialog({ ids, one, close }: { ids: TrackId[]; one?: TrackDetails; close(): void }) {
  const initial = one ? draftOf(one) : {};
  const name = one?.track.title ?? trackCount(ids.length);
  const [draft, setDraft] = useState<Draft>(initial);
  const [cleared, setCleared] = useState<Field[]>([]);

  function set(field: Field, value: Draft[Field], clear = false) {
    setDraft((draft) => ({ ...draft, [field]: value }));
    setCleared((all) => [...all.filter((other) => other !== field), ...(clear ? [field] : [])]);
  }
  /** What an empty field stands for, where that is not nothing. */
  function unseen(field: Field): string {
    if (!one) return t("unchanged");
    const inferred = one.labels.filter(
      (each) => each.facet === field && each.source === "inferred",
    );
    return inferred.length > 0
      ? t("guessed", { name: inferred.map((label) => label.name).join(", ") })
      : "";
  }
  const placeholder = (field: Field) => (cleared.includes(field) ? t("cleared") : unseen(field));
  const row = (field: Field, control: ReactNode): [string, ReactNode] => [
    t(field),
    <div key={field} className={styles.field}>
      {control}
      {unseen(field) && (
        <IconButton
          icon={Eraser}
          label={t("clear", { name: t(field) })}
          on={cleared.includes(field)}
          onClick={() => set(field, undefined, !cleared.includes(field))}
        />
      )}
    </div>,
  ];
  const text = (field: TextField) =>
    row(
      field,
      <TextInput
        aria-label={t(field)}
        {...(field === "year" ? { type: "number", min: 0, max: 9999 } : { maxLength: 500 })}
        required={field === "title"}
        placeholder={placeholder(field)}
        value={draft[field] ?? ""}
        onChange={(event) => set(field, event.target.value)}
      />,
    );
  const fields = [
    ...(one ? [text("title")] : []),
    row(
      "artists",
      <Words
        label={t("artists")}
        placeholder={placeholder("artists") || t("add")}
        words={draft.artists ?? []}
        onChange={(artists) => set("artists", artists)}
      />,
    ),
    text("album"),
    text("year"),
    ...FACETS.map((facet) =>
      row(
        facet,
        <Labels
          facet={facet}
          placeholder={placeholder(facet)}
          words={draft[facet] ?? []}
          onChange={(words) => set(facet, words)}
        />,
      ),
    ),
  ];
  async function submit() {
    const edit = editOf(initial, draft, cleared);
    if (Object.keys(edit).length > 0) {
      offerUndo(t("edited", { name }), await commands.editTracks(ids, edit));
    }
    close();
  }
  const actions = (
    <Button type="submit" kind="primary">
      {t("save")}
    </Button>
  );
  return (
    <Dialog
      title={t("editTitle", { name })}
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
