import { useQuery } from "@tanstack/react-query";
import { open } from "@tauri-apps/plugin-dialog";
import { FolderMinus, X } from "lucide-react";
import { commands, type Exclusion } from "@/backend";
import {
  Button,
  Field,
  IconButton,
  Row,
  Rows,
  Section,
  toast,
  toastProblem,
  Words,
} from "@/design";
import { saveAs } from "@/features/files/saveAs";
import { offerUndo } from "@/features/undo/undo";
import { trackCount } from "@/i18n/format";
import { Backups } from "./Backups";
import { Folders } from "./Folders";
import styles from "./library.module.css";
import { t } from "./strings";

const MOST_LINES_SHOWN = 6;

export function LibrarySettings() {
  return (
    <>
      <Folders />
      <Exclusions />
      <Section title={t("yourData")}>
        <Field label={t("history")} hint={t("historyHint")}>
          {() => (
            <div className={styles.buttons}>
              <Button onClick={importHistory}>{t("import")}</Button>
              <Button onClick={exportHistory}>{t("export")}</Button>
            </div>
          )}
        </Field>
        <Backups />
      </Section>
    </>
  );
}

function Exclusions() {
  const all =
    useQuery({ queryKey: ["library", "exclusions"], queryFn: commands.exclusions }).data ?? [];
  const known = useQuery({ queryKey: ["library", "genres"], queryFn: commands.genres }).data;
  const genres = all.flatMap((each) => (each.kind === "genre" ? each.name : []));
  async function setGenres(next: string[]) {
    for (const name of next.filter((name) => !genres.includes(name)))
      await commands.exclude({ kind: "genre", name });
    for (const name of genres.filter((name) => !next.includes(name)))
      await lift({ kind: "genre", name });
  }
  async function addFolder() {
    const path = await open({ title: t("excludeFolder"), directory: true });
    if (path) await commands.exclude({ kind: "folder", path });
  }
  const action = (
    <Button icon={FolderMinus} onClick={addFolder}>
      {t("excludeFolder")}
    </Button>
  );
  return (
    <Section title={t("excluded")} action={action}>
      <Rows>
        {all.map(
          (each) =>
            each.kind === "folder" && (
              <Row key={each.path} lead={<FolderMinus />} title={each.path}>
                <IconButton icon={X} label={t("include")} onClick={() => lift(each)} />
              </Row>
            ),
        )}
      </Rows>
      <Field label={t("excludedGenres")} hint={t("excludedHint")}>
        {(id) => (
          <Words
            id={id}
            label={t("excludedGenres")}
            placeholder={t("addGenre")}
            words={genres}
            suggestions={known}
            onChange={setGenres}
          />
        )}
      </Field>
    </Section>
  );
}

async function lift(exclusion: Exclusion) {
  await commands.liftExclusion(exclusion);
  const name = exclusion.kind === "genre" ? exclusion.name : exclusion.path;
  offerUndo(t("included", { name }), () => commands.exclude(exclusion));
}

async function importHistory() {
  const path = await open({
    title: t("history"),
    filters: [{ name: "iTunes XML, CSV", extensions: ["xml", "csv", "tsv", "txt"] }],
  });
  if (!path) return;
  const { tracks, unresolved, notices } = await commands.importHistory(path);
  const text = t("historyRead", { tracks: trackCount(tracks) });
  const lines = [...notices, ...unresolved];
  if (lines.length === 0) toast(text);
  else
    toastProblem(
      text,
      t("leftOut", { count: lines.length, lines: lines.slice(0, MOST_LINES_SHOWN).join("; ") }),
    );
}

async function exportHistory() {
  const path = await saveAs("history", "segue-history", { name: "CSV", extensions: ["csv"] });
  if (!path) return;
  await commands.exportHistory(path);
  toast(t("wrote", { path }));
}
