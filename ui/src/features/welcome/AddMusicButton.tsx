import { FileMusic, FolderPlus } from "lucide-react";
import { Button, IconButton, openMenu } from "@/design";
import { pickFiles, pickFolders } from "./adding";
import { t } from "./strings";

export function AddMusicButton({ compact }: { compact?: boolean }) {
  const ways = [
    { label: t("addFolder"), icon: FolderPlus, run: pickFolders },
    { label: t("addFiles"), icon: FileMusic, run: pickFiles },
  ];
  return compact ? (
    <IconButton icon={FolderPlus} label={t("add")} onClick={(event) => openMenu(event, [ways])} />
  ) : (
    <Button kind="primary" icon={FolderPlus} onClick={pickFolders}>
      {t("choose")}
    </Button>
  );
}
