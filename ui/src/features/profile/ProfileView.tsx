import { useQuery } from "@tanstack/react-query";
import { Ellipsis, Pencil, Plus, Trash2 } from "lucide-react";
import { commands, type Profile } from "@/backend";
import {
  askName,
  Button,
  confirm,
  IconButton,
  Loaded,
  openMenu,
  Select,
  ViewHeader,
} from "@/design";
import { Portrait } from "@/features/memory/Portrait";
import { Preferences } from "./Preferences";
import { t } from "./strings";

/** The profile that every library has, and that cannot be deleted. */
const FIRST = 1;

export function ProfileView() {
  const query = useQuery({
    queryKey: ["library", "profiles"],
    queryFn: () =>
      Promise.all([commands.profiles(), commands.currentProfile(), commands.preferences()]),
  });
  return (
    <Loaded query={query}>
      {([profiles, current, preferences]) => (
        <>
          <ViewHeader title={t("profile")} subtitle={t("intro")}>
            <Select
              label={t("listener")}
              value={String(current)}
              options={profiles.map((profile) => ({
                value: String(profile.id),
                label: nameOf(profile),
              }))}
              onChange={(id) => commands.switchProfile(Number(id))}
            />
            <Button icon={Plus} onClick={create}>
              {t("create")}
            </Button>
            <IconButton
              icon={Ellipsis}
              label={t("more")}
              onClick={(event) =>
                openMenu(event, profiles.filter(({ id }) => id === current).map(menu))
              }
            />
          </ViewHeader>
          <Portrait />
          <Preferences key={current} stated={preferences} />
        </>
      )}
    </Loaded>
  );
}

function nameOf({ id, name }: Profile): string {
  return id === FIRST && name === "Default" ? t("default") : name;
}

async function create() {
  const name = await askName({ title: t("create"), action: t("add"), text: t("createText") });
  if (name !== null) await commands.switchProfile(await commands.createProfile(name));
}

function menu(profile: Profile) {
  const name = nameOf(profile);
  async function rename() {
    const chosen = await askName({ title: t("rename"), action: t("rename"), initial: name });
    if (chosen !== null) await commands.renameProfile(profile.id, chosen);
  }
  async function remove() {
    if (
      await confirm({
        title: t("delete"),
        text: t("deleteText", { name }),
        action: t("delete"),
        danger: true,
      })
    ) {
      await commands.deleteProfile(profile.id);
    }
  }
  return [
    { label: t("rename"), icon: Pencil, run: rename },
    { label: t("delete"), icon: Trash2, danger: true, disabled: profile.id === FIRST, run: remove },
  ];
}
