import { type ReactNode, useState } from "react";
import { commands, type StagedItem, type StagedTags } from "@/backend";
import { Button, Dialog, Facts, openDialog, TextInput, Words } from "@/design";
import form from "@/features/details/details.module.css";
import { t as details } from "@/features/details/strings";
import { offerUndo } from "@/features/undo/undo";
import { t } from "./strings";

export function editStaged(item: StagedItem) {
  openDialog((close) => <EditStaged item={item} close={close} />);
}

function EditStaged({ item, close }: { item: StagedItem; close(): void }) {
  const [tags, setTags] = useState<StagedTags>(item);
  const change = (more: Partial<StagedTags>) => setTags((tags) => ({ ...tags, ...more }));
  const line = (field: "title" | "album" | "year"): [string, ReactNode] => [
    details(field),
    <TextInput
      key={field}
      aria-label={details(field)}
      {...(field === "year" ? { type: "number", min: 0, max: 9999 } : { maxLength: 500 })}
      required={field === "title"}
      value={tags[field] ?? ""}
      onChange={({ target: { value } }) =>
        change({ [field]: field === "year" ? Number(value) || null : value })
      }
    />,
  ];
  const words = (field: "artists" | "genres", label: string): [string, ReactNode] => [
    label,
    <Words
      key={field}
      label={label}
      placeholder={details("add")}
      words={tags[field]}
      onChange={(words) => change({ [field]: words })}
    />,
  ];
  const artists = words("artists", details("artists"));
  const genres = words("genres", details("genre"));
  async function submit() {
    await commands.editStaged(item.id, tags);
    close();
    offerUndo(details("edited", { name: tags.title }), () => commands.editStaged(item.id, item));
  }
  const save = (
    <Button type="submit" kind="primary">
      {details("save")}
    </Button>
  );
  return (
    <Dialog
      title={t("edit", { title: item.title })}
      wide
      actions={save}
      onSubmit={submit}
      onClose={close}
    >
      <div className={form.form}>
        <Facts facts={[line("title"), artists, line("album"), line("year"), genres]} />
      </div>
    </Dialog>
  );
}
