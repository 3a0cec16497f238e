import { useQuery } from "@tanstack/react-query";
import { open } from "@tauri-apps/plugin-dialog";
import {
  Ellipsis,
  Folder as FolderIcon,
  FolderInput,
  FolderX,
  Languages,
  Plus,
  RefreshCw,
  Trash2,
} from "lucide-react";
import { commands, type Folder } from "@/backend";
import {
  Button,
  confirm,
  IconButton,
  type MenuItem,
  NumberInput,
  openMenu,
  Row,
  Rows,
  Section,
} from "@/design";
import { Setting } from "@/features/settings/Setting";
import { offerUndo } from "@/features/undo/undo";
import { pickFolders } from "@/features/welcome/adding";
import { facts, trackCount } from "@/i18n/format";
import styles from "./library.module.css";
import { t } from "./strings";

const ENCODINGS = [
  "GBK",
  "Big5",
  "Shift_JIS",
  "EUC-KR",
  "windows-1251",
  "windows-1250",
  "windows-1252",
  "windows-1253",
  "windows-1254",
  "windows-874",
];

export function Folders() {
  const folders =
    useQuery({ queryKey: ["library", "folders"], queryFn: commands.folders }).data ?? [];
  const actions = (
    <div className={styles.buttons}>
      <Button icon={RefreshCw} onClick={() => commands.rescan()}>
        {t("rescan")}
      </Button>
      <Button icon={Plus} onClick={pickFolders}>
        {t("addFolder")}
      </Button>
    </div>
  );
  return (
    <Section title={t("folders")} action={actions}>
      <Rows>
        {folders.map((folder) => (
          <Row
            key={folder.id}
            lead={folder.online ? <FolderIcon /> : <FolderX />}
            title={folder.path}
            detail={facts(
              trackCount(folder.tracks),
              !folder.online && t("offline"),
              ...folder.encodings.map(
                (each) => `${each.folder.slice(folder.path.length)} ${each.encoding}`,
              ),
            )}
          >
            <IconButton
              icon={Ellipsis}
              label={t("folderMenu")}
              onClick={(event) => openMenu(event, [folderMenu(folder)])}
            />
          </Row>
        ))}
      </Rows>
      <Setting name="library.rescan_minutes" label={t("rescanEvery")} hint={t("rescanHint")}>
        {(control) => <NumberInput {...control} unit={t("minutes")} />}
      </Setting>
    </Section>
  );
}

function folderMenu({ id, path, encodings }: Folder): MenuItem[] {
  async function relocate() {
    const to = await open({ title: t("relocate"), directory: true });
    if (to) await commands.relocateFolder(id, to);
  }
  async function remove() {
    const asked = {
      title: t("removeFolder"),
      text: t("removeText", { path }),
      action: t("removeFolder"),
      danger: true,
    };
    if (!(await confirm(asked))) return;
    offerUndo(t("removedFolder", { path }), await commands.removeFolder(id));
  }
  const choices = (folder: () => Promise<string | null>, chosen?: string | null) => [
    [null, ...ENCODINGS].map((encoding) => ({
      label: encoding ?? t("detect"),
      checked: encoding === chosen,
      async run() {
        const at = await folder();
        if (at) await commands.setFolderEncoding(at, encoding);
      },
    })),
  ];
  const own = encodings.find(({ folder }) => folder === path)?.encoding ?? null;
  return [
    { label: t("encoding"), icon: Languages, submenu: choices(async () => path, own) },
    {
      label: t("encodingInside"),
      icon: Languages,
      submenu: choices(() => open({ directory: true, defaultPath: path })),
    },
    { label: t("relocate"), icon: FolderInput, run: relocate },
    { label: t("removeFolder"), icon: Trash2, danger: true, run: remove },
  ];
}
