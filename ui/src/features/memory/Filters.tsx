import { Bookmark, ListFilter, Plus, Trash2 } from "lucide-react";
import { commands, type Preset, queryClient } from "@/backend";
import { askName, Button, type MenuSections, openMenu, toast } from "@/design";
import { COLOURS } from "./colours";
import styles from "./memory.module.css";
import { inSight, RELATIONS, ROLES, useOptions } from "./space";
import { t } from "./strings";

export type Shown = Omit<Preset, "name">;
export const EVERYTHING: Shown = { roles: ROLES, relations: RELATIONS };

function toggled<T>(list: T[], item: T): T[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** The legend, which is also the filter by role. */
export function Filters({ shown, onChange }: { shown: Shown; onChange(shown: Shown): void }) {
  const presets = useOptions().data?.presets ?? [];
  const relations = RELATIONS.map((relation) => ({
    label: t(relation),
    checked: shown.relations.includes(relation),
    run: () => onChange({ ...shown, relations: toggled(shown.relations, relation) }),
  }));
  return (
    <div className={styles.filters}>
      {ROLES.map((role) => (
        <button
          key={role}
          type="button"
          className={styles.role}
          aria-pressed={shown.roles.includes(role)}
          onClick={() => onChange({ ...shown, roles: toggled(shown.roles, role) })}
        >
          <i style={{ background: COLOURS[role] }} />
          {t(role)}
        </button>
      ))}
      <Button kind="quiet" icon={ListFilter} onClick={(event) => openMenu(event, [relations])}>
        {t("relations")}
      </Button>
      <Button
        kind="quiet"
        icon={Bookmark}
        onClick={(event) => openMenu(event, presetMenu(presets, shown, onChange))}
      >
        {t("presets")}
      </Button>
    </div>
  );
}

function presetMenu(presets: Preset[], shown: Shown, choose: (shown: Shown) => void): MenuSections {
  const without = (name: string) => presets.filter((preset) => preset.name !== name);
  async function save() {
    const name = await askName({ title: t("savePreset"), action: t("save") });
    if (name === null) return;
    await commands.setMemoryPresets(inSight(), [...without(name), { ...shown, name }]);
    await queryClient.invalidateQueries({ queryKey: ["memory", inSight(), "options"] });
    toast(t("presetSaved", { name }));
  }
  const removals = presets.map(({ name }) => ({
    label: name,
    run: () => commands.setMemoryPresets(inSight(), without(name)),
  }));
  return [
    [{ name: t("everything"), ...EVERYTHING }, ...presets].map((preset) => ({
      label: preset.name,
      run: () => choose(preset),
    })),
    [
      { label: t("savePreset"), icon: Plus, run: save },
      presets.length > 0 && { label: t("delete"), icon: Trash2, submenu: [removals] },
    ],
  ];
}
