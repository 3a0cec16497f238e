import { useQuery } from "@tanstack/react-query";
import { open } from "@tauri-apps/plugin-dialog";
import { FileOutput, ListPlus, Pencil, Plus, Trash2 } from "lucide-react";
import { commands, type Playlist, type PlaylistImport, queryClient, type TrackId } from "@/backend";
import { askName, confirm, type MenuItem, toast, toastProblem } from "@/design";
import { saveCollection } from "@/features/ask/saving";
import { saveAs } from "@/features/files/saveAs";
import { offerUndo } from "@/features/undo/undo";
import { replace, useNavigation } from "@/frame";
import { trackCount } from "@/i18n/format";
import { t } from "./strings";

const KEY = ["library", "collections"];
const PLAYLIST = { name: "M3U", extensions: ["m3u8", "m3u"] };
const MOST_LINES_SHOWN = 8;

export function useCollections() {
  return useQuery({ queryKey: KEY, queryFn: commands.collections });
}

export function nameOf({ is_default, name }: Playlist): string {
  return is_default && name === "Saved" ? t("saved") : name;
}

/** For a track's menu. The sidebar keeps the list fresh. */
export function addToItem(tracks: TrackId[]): MenuItem {
  const fixed = (queryClient.getQueryData<Playlist[]>(KEY) ?? []).filter(({ plan }) => !plan);
  const each = fixed.map((collection) => ({
    label: nameOf(collection),
    async run() {
      await commands.addToCollection(collection.id, tracks);
      toast(t("added", { tracks: trackCount(tracks.length), name: nameOf(collection) }));
    },
  }));
  return {
    label: t("addTo"),
    icon: ListPlus,
    submenu: [[{ label: t("create"), icon: Plus, run: () => saveCollection(tracks) }], each],
  };
}

export function collectionMenu(collection: Playlist): MenuItem[] {
  const [id, name] = [collection.id, nameOf(collection)];
  async function rename() {
    const chosen = await askName({ title: t("rename"), action: t("rename"), initial: name });
    if (chosen === null) return;
    offerUndo(t("renamed", { name, chosen }), await commands.renameCollection(id, chosen));
  }
  async function write() {
    const path = await saveAs("playlist", name, PLAYLIST);
    if (!path) return;
    await commands.exportCollection(id, path);
    toast(t("exported", { path }));
  }
  async function remove() {
    if (
      !(await confirm({
        title: t("delete"),
        text: t("deleteText", { name }),
        action: t("delete"),
        danger: true,
      }))
    )
      return;
    if (useNavigation.getState().current.place.view === "collection")
      replace({ view: "collections" });
    offerUndo(t("deleted", { name }), await commands.deleteCollection(id));
  }
  return [
    { label: t("rename"), icon: Pencil, run: rename },
    { label: t("export"), icon: FileOutput, run: write },
    { label: t("delete"), icon: Trash2, danger: true, run: remove },
  ];
}

export async function importPlaylist() {
  const path = await open({ title: t("import"), filters: [PLAYLIST] });
  if (path) reportPlaylist(await commands.importPlaylist(path));
}

export function reportPlaylist({ name, tracks, unresolved }: PlaylistImport) {
  const text = t("added", { tracks: trackCount(tracks.length), name });
  if (unresolved.length === 0) return void toast(text);
  toastProblem(
    text,
    t("unresolved", {
      count: unresolved.length,
      lines: unresolved.slice(0, MOST_LINES_SHOWN).join(", "),
    }),
  );
}
