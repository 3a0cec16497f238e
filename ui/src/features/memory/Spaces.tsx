import { useQuery } from "@tanstack/react-query";
import { open } from "@tauri-apps/plugin-dialog";
import {
  Ellipsis,
  FileCode,
  FileInput,
  FileOutput,
  Pause,
  Play,
  Plus,
  Sparkles,
  Trash2,
} from "lucide-react";
import { commands, type Exchanged, type SpaceKey } from "@/backend";
import { askName, confirm, IconButton, type MenuSections, openMenu, Select, toast } from "@/design";
import { saveAs } from "@/features/files/saveAs";
import { useOptions, useSpace } from "./space";
import { t } from "./strings";

const YAML = { name: "YAML", extensions: ["yaml", "yml"] };
const HTML = { name: "HTML", extensions: ["html"] };

const show = (space: SpaceKey | null) => useSpace.setState({ space });

/** The choice of space, and what can be done to a whole one. */
export function Spaces() {
  const { space } = useSpace();
  const paused = useOptions().data?.paused ?? false;
  const others = useQuery({ queryKey: ["memory", "spaces"], queryFn: commands.memorySpaces }).data;
  const options = [null, ...(others ?? []).map(({ key }) => key)].map((key) => ({
    value: JSON.stringify(key),
    label: nameOf(key),
  }));
  return (
    <>
      <Select
        label={t("space")}
        value={JSON.stringify(space)}
        options={options}
        onChange={(key) => show(JSON.parse(key))}
      />
      <IconButton
        icon={Ellipsis}
        label={t("more")}
        onClick={(event) => openMenu(event, menu(space, paused))}
      />
    </>
  );
}

function nameOf(key: SpaceKey | null): string {
  if (!key) return t("own");
  return key.kind === "user" ? t("outsider", { name: key.name }) : key.name;
}

export async function trySample() {
  show(await commands.sampleMemory(t("sampleName")));
}

function menu(space: SpaceKey | null, paused: boolean): MenuSections {
  async function create() {
    const name = await askName({
      title: t("newSpace"),
      action: t("create"),
      text: t("newSpaceText"),
    });
    if (name !== null) show(await commands.createSpace(name));
  }
  async function remove() {
    const text = t("deleteText", { name: nameOf(space) });
    if (
      space &&
      (await confirm({ title: t("deleteSpace"), text, action: t("delete"), danger: true }))
    ) {
      show(null);
      await commands.deleteSpace(space);
    }
  }
  async function read() {
    const path = await open({ title: t("import"), filters: [YAML] });
    if (path) report("imported", await commands.importMemory(space, path));
  }
  async function write(filter: typeof YAML) {
    const path = await saveAs("memory", "memory", filter);
    if (path) report("exported", await commands.exportMemory(space, path));
  }
  return [
    [
      {
        label: t(paused ? "resume" : "pause"),
        icon: paused ? Play : Pause,
        run: () => commands.pauseMemory(space, !paused),
      },
    ],
    [
      { label: t("import"), icon: FileInput, run: read },
      { label: t("exportYaml"), icon: FileOutput, run: () => write(YAML) },
      { label: t("exportPage"), icon: FileCode, run: () => write(HTML) },
    ],
    [
      { label: t("newSpace"), icon: Plus, run: create },
      { label: t("sample"), icon: Sparkles, run: trySample },
      { label: t("deleteSpace"), icon: Trash2, danger: true, disabled: !space, run: remove },
    ],
  ];
}

function report(verb: "imported" | "exported", { nodes, edges }: Exchanged) {
  toast(t(verb, { nodes, edges }));
}
