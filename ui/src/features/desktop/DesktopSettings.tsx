import { type FormEvent, useState } from "react";
import { useDesktop } from "@/backend";
import { Chip, Chips, Loaded, Notice, Section, Switch, TextInput } from "@/design";
import { Setting } from "@/features/settings/Setting";
import styles from "./desktop.module.css";
import { ShortcutInput } from "./ShortcutInput";
import { t } from "./strings";

export function DesktopSettings() {
  return (
    <Loaded query={useDesktop()}>
      {({ has_tray, quick_play, shortcut_problem }) => (
        <Section title={t("desktop")}>
          {!has_tray && <Notice>{t("noTray")}</Notice>}
          <Setting name="desktop.close_to_tray" label={t("closeToTray")} hint={t("closeHint")}>
            {({ id, value, onChange }) => <Switch id={id} on={value} onChange={onChange} />}
          </Setting>
          <Setting name="desktop.quick_play" label={t("quickPlay")} hint={t("quickPlayHint")}>
            {({ id, onChange }) => <Requests id={id} requests={quick_play} onChange={onChange} />}
          </Setting>
          <Setting name="desktop.ask_shortcut" label={t("shortcut")} hint={t("shortcutHint")}>
            {(control) => <ShortcutInput {...control} />}
          </Setting>
          {shortcut_problem && <Notice>{t("shortcutRefused", { cause: shortcut_problem })}</Notice>}
        </Section>
      )}
    </Loaded>
  );
}

interface RequestsProps {
  id: string;
  requests: string[];
  onChange(requests: string[]): Promise<void>;
}

function Requests({ id, requests, onChange }: RequestsProps) {
  const [text, setText] = useState("");
  async function add(event: FormEvent) {
    event.preventDefault();
    if (text.trim()) await onChange([...new Set([...requests, text.trim()])]);
    setText("");
  }
  return (
    <form className={styles.requests} onSubmit={add}>
      <TextInput
        id={id}
        placeholder={t("addRequest")}
        value={text}
        maxLength={200}
        onChange={(event) => setText(event.target.value)}
      />
      <Chips label={t("quickPlay")}>
        {requests.map((request) => (
          <Chip
            key={request}
            label={request}
            onRemove={() => onChange(requests.filter((other) => other !== request))}
          />
        ))}
      </Chips>
    </form>
  );
}
