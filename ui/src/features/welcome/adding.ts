import { open } from "@tauri-apps/plugin-dialog";
import { commands } from "@/backend";
import { t } from "./strings";

export async function pickFolders() {
  await addMusic(await open({ title: t("addFolder"), directory: true, multiple: true }));
}

/** No filter by extension: a file's format is read from its content. */
export async function pickFiles() {
  await addMusic(await open({ title: t("addFiles"), multiple: true }));
}

export async function addMusic(paths: string[] | null) {
  if (paths?.length) await commands.addMusic(paths);
}
