import { type ComponentProps, useState } from "react";
import { isComposing, TextInput } from "./fields";
import styles from "./fields.module.css";

interface LineProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string;
  /** Called on Enter, or on leaving the field. If it rejects, the old value comes back. */
  onChange(value: string): unknown;
}

export function LineInput({ value, onChange, ...rest }: LineProps) {
  const [draft, setDraft] = useState<string>();
  async function commit() {
    try {
      if (draft !== undefined && draft !== value) await onChange(draft.trim());
    } finally {
      setDraft(undefined);
    }
  }
  return (
    <TextInput
      {...rest}
      className={styles.line}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={(event) => event.key === "Enter" && !isComposing(event) && commit()}
    />
  );
}
