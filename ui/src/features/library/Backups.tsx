import { useQuery } from "@tanstack/react-query";
import { open } from "@tauri-apps/plugin-dialog";
import { History } from "lucide-react";
import { commands } from "@/backend";
import { Button, confirm, Field, Row, Rows, toast, toastProblem } from "@/design";
import { saveAs } from "@/features/files/saveAs";
import { locale } from "@/i18n";
import styles from "./library.module.css";
import { t } from "./strings";

/** Backing up and restoring, and the backups that Segue has kept by itself. */
export function Backups() {
  const kept = useQuery({ queryKey: ["backups"], queryFn: commands.keptBackups, gcTime: 0 });
  const dates = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" });
  return (
    <>
      <Field label={t("backups")} hint={t("backupsHint")}>
        {() => (
          <div className={styles.buttons}>
            <Button onClick={chooseAndRestore}>{t("restore")}</Button>
            <Button onClick={backUp}>{t("backUp")}</Button>
          </div>
        )}
      </Field>
      <Rows>
        {kept.data?.map(({ path, reason, at }) => (
          <Row key={path} lead={<History />} title={dates.format(at)} detail={t(`kept_${reason}`)}>
            <Button onClick={() => restore(path)}>{t("restoreThis")}</Button>
          </Row>
        ))}
      </Rows>
    </>
  );
}

async function backUp() {
  const path = await saveAs("backup", "segue-backup.db");
  if (!path) return;
  const { memory_fault } = await commands.backup(path);
  if (memory_fault) toastProblem(t("wroteWithoutMemory", { path }), memory_fault);
  else toast(t("wrote", { path }));
}

async function chooseAndRestore() {
  const from = await open({ title: t("restore") });
  if (from) await restore(from);
}

async function restore(from: string) {
  const title = t("restore");
  if (!(await confirm({ title, text: t("restoreText"), action: title, danger: true }))) return;
  const { previous, had_memory } = await commands.restore(from);
  const text = previous ? t("restored", { path: previous }) : t("restoredAlone");
  if (had_memory) toast(text);
  else toastProblem(text, t("restoredWithoutMemory"));
}
