/** The one way that the window asks where to write a file. */

import { type DialogFilter, save } from "@tauri-apps/plugin-dialog";
import { commands, type ExportKind } from "@/backend";
import { confirm } from "@/design";
import { finalName } from "./finalName";
import { t } from "./strings";

const LONGEST_NAME = 60;

/**
 * Resolves to a path that the listener has agreed to, or to `null`. `name` is the one to suggest. With a
 * `filter`, the path ends in one of its extensions.
 */
export async function saveAs(
  kind: ExportKind,
  name: string,
  filter?: DialogFilter,
): Promise<string | null> {
  const extensions = filter?.extensions ?? [];
  const suggested = [...name.replace(/[\\/:*?"<>|]/g, " ")].slice(0, LONGEST_NAME).join("");
  const chosen = await save({
    defaultPath: finalName(suggested, extensions),
    filters: filter ? [filter] : [],
  });
  if (!chosen) return null;
  const path = finalName(chosen, extensions);
  const replaces = await commands.checkExport(kind, path);
  // The system's dialog has asked only about the name as it was typed.
  if (!replaces || path === chosen) return path;
  const agreed = await confirm({
    title: t("replaceTitle"),
    text: t("replaceText", { path }),
    action: t("replace"),
    danger: true,
  });
  return agreed ? path : null;
}
