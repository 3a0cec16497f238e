import { Keyboard } from "lucide-react";
import { Button, Field, Section, Segments } from "@/design";
import { DesktopSettings } from "@/features/desktop/DesktopSettings";
import { showShortcuts } from "@/features/shortcuts/useShortcuts";
import { useWindowState } from "@/frame";
import { Setting } from "./Setting";
import { t } from "./strings";

const THEMES = ["system", "light", "dark"] as const;

export function General() {
  const theme = useWindowState((state) => state.theme);
  return (
    <>
      <Section>
        <Setting name="language" label={t("language")} hint={t("languageHint")}>
          {({ id, value, onChange }) => (
            <Segments
              id={id}
              label={t("language")}
              value={value ?? "system"}
              options={[
                { value: "system", label: t("system") },
                { value: "en", label: "English" },
                { value: "zh", label: "中文" },
              ]}
              onChange={(chosen) => onChange(chosen === "system" ? null : chosen)}
            />
          )}
        </Setting>
        <Field label={t("theme")}>
          {(id) => (
            <Segments
              id={id}
              label={t("theme")}
              value={theme}
              options={THEMES.map((value) => ({ value, label: t(value) }))}
              onChange={(chosen) => useWindowState.setState({ theme: chosen })}
            />
          )}
        </Field>
        <Field label={t("shortcuts")}>
          {(id) => (
            <Button id={id} icon={Keyboard} onClick={showShortcuts}>
              {t("show")}
            </Button>
          )}
        </Field>
      </Section>
      <DesktopSettings />
    </>
  );
}
