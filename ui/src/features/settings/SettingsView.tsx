import { Tabs, ViewHeader } from "@/design";
import { type PlaceOf, replace } from "@/frame";
import { sections } from "./sections";
import styles from "./settings.module.css";
import { t } from "./strings";

export function SettingsView({ section }: PlaceOf<"settings">) {
  const { id, Body } = sections.find((each) => each.id === section) ?? sections[0];
  return (
    <>
      <ViewHeader title={t("settings")} />
      <Tabs
        label={t("settings")}
        value={id}
        options={sections.map((each) => ({ value: each.id, label: each.label() }))}
        onChange={(chosen) => replace({ view: "settings", section: chosen })}
      />
      <div className={styles.body} data-section={id}>
        <Body />
      </div>
    </>
  );
}
