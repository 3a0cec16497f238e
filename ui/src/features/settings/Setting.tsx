import { useQuery } from "@tanstack/react-query";
import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { commands, queryClient, type Settings, useSettings } from "@/backend";
import { Field, IconButton } from "@/design";
import { offerUndo } from "@/features/undo/undo";
import styles from "./settings.module.css";
import { t } from "./strings";

type Leaf = string | number | boolean | null | unknown[];
type Keys<T> = {
  [K in keyof T & string]: T[K] extends Leaf ? K : `${K}.${Keys<T[K]>}`;
}[keyof T & string];
type At<T, Key> = Key extends `${infer Head extends keyof T & string}.${infer Rest}`
  ? At<T[Head], Rest>
  : T[Key & keyof T];

/** A dotted key, as `segue config` takes it. */
export type SettingKey = Keys<Settings>;

function read<Key extends SettingKey>(settings: Settings, key: Key) {
  const step = (node: unknown, name: string) => (node as Record<string, unknown>)[name];
  return key.split(".").reduce(step, settings) as At<Settings, Key>;
}

/** Rejects, with the reason, if Rust refuses the value. */
export async function changeSetting<Key extends SettingKey>(key: Key, value: At<Settings, Key>) {
  await commands.setSetting(key, JSON.stringify(value));
  await queryClient.invalidateQueries({ queryKey: ["settings"] });
}

interface SettingProps<Key extends SettingKey> {
  name: Key;
  label: string;
  hint?: string;
  /** Spread it on a `Select`, `Segments` or `NumberInput`. */
  children(control: {
    id: string;
    value: At<Settings, Key>;
    onChange(value: At<Settings, Key>): Promise<void>;
  }): ReactNode;
}

/** A row that shows one setting, changes it at once, and offers its default back. */
export function Setting<Key extends SettingKey>({
  name,
  label,
  hint,
  children,
}: SettingProps<Key>) {
  const settings = useSettings().data;
  const defaults = useQuery({ queryKey: ["defaults"], queryFn: commands.defaultSettings }).data;
  if (!settings) return null;
  const value = read(settings, name);
  const changed = defaults && JSON.stringify(read(defaults, name)) !== JSON.stringify(value);
  async function reset() {
    await commands.resetSetting(name);
    offerUndo(t("wasReset", { name: label }), () => changeSetting(name, value));
  }
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <div className={styles.control} data-setting={name}>
          {changed && (
            <IconButton icon={RotateCcw} label={t("reset", { name: label })} onClick={reset} />
          )}
          {children({ id, value, onChange: (next) => changeSetting(name, next) })}
        </div>
      )}
    </Field>
  );
}
