import { Trash2 } from "lucide-react";
import { type KeySource, queryClient } from "@/backend";
import { Field, IconButton, LineInput } from "@/design";
import styles from "./settings.module.css";
import { t } from "./strings";

interface KeyProps {
  label: string;
  hint?: string;
  source: KeySource;
  /** A blank key forgets it. */
  keep(key: string): Promise<unknown>;
}

/** A secret goes one way: the page learns only where it is kept. */
export function KeyField({ label, hint = t("keyHint"), source, keep }: KeyProps) {
  async function change(key: string) {
    await keep(key);
    await queryClient.invalidateQueries({ queryKey: ["settings"] });
  }
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <span className={styles.control}>
          {source === "keychain" && (
            <IconButton icon={Trash2} label={t("forgetKey")} onClick={() => change("")} />
          )}
          <LineInput
            id={id}
            type="password"
            value=""
            disabled={source === "environment"}
            placeholder={t(`key_${source}`)}
            onChange={change}
          />
        </span>
      )}
    </Field>
  );
}
