import { X } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { Button, IconButton } from "@/design";
import { Keys } from "@/features/shortcuts/Keys";
import { t } from "./strings";

interface ShortcutProps {
  id: string;
  /** As Tauri writes them: `Control+Alt+K`. */
  value: string | null;
  onChange(keys: string | null): unknown;
}

/** Pressed, it takes the next combination of keys. */
export function ShortcutInput({ id, value, onChange }: ShortcutProps) {
  const [listening, listen] = useState(false);

  function onKeyDown(event: KeyboardEvent) {
    if (!listening || /^(Tab|Control|Alt|Shift|Meta|OS)/.test(event.code)) return;
    event.preventDefault();
    if (event.key === "Escape") listen(false);
    // A key by itself would be taken from every other program.
    if (!event.ctrlKey && !event.altKey && !event.metaKey) return;
    const keys = [
      event.ctrlKey && "Control",
      event.altKey && "Alt",
      event.shiftKey && "Shift",
      event.metaKey && "Super",
      event.code.replace(/^(Key|Digit)/, ""),
    ];
    listen(false);
    onChange(keys.filter(Boolean).join("+"));
  }

  return (
    <>
      {value && <IconButton icon={X} label={t("switchOff")} onClick={() => onChange(null)} />}
      <Button
        id={id}
        onClick={({ currentTarget }) => {
          // WebKit on macOS does not focus a button that is clicked.
          currentTarget.focus();
          listen(true);
        }}
        onBlur={() => listen(false)}
        onKeyDown={onKeyDown}
      >
        {listening ? t("pressKeys") : value ? <Keys binding={value} /> : t("off")}
      </Button>
    </>
  );
}
