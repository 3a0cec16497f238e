import { Info, Pencil, Trash2 } from "lucide-react";
import { commands, type TrackId } from "@/backend";
import { type MenuItem, openDialog } from "@/design";
import { offerUndo } from "@/features/undo/undo";
import { trackCount } from "@/i18n/format";
import { DetailsDialog } from "./DetailsDialog";
import { editTracks } from "./EditDialog";
import { t } from "./strings";

export function detailItems(ids: TrackId[]): (MenuItem | false)[] {
  const [first] = ids;
  async function remove() {
    await commands.removeTracks(ids);
    offerUndo(t("removed", { tracks: trackCount(ids.length) }), () => commands.bringBack(ids));
  }
  return [
    first !== undefined &&
      ids.length === 1 && {
        label: t("details"),
        icon: Info,
        run: () => openDialog((close) => <DetailsDialog id={first} close={close} />),
      },
    { label: t("edit"), icon: Pencil, run: () => editTracks(ids) },
    { label: t("remove"), icon: Trash2, danger: true, run: remove },
  ];
}
