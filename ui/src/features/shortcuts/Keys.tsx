import styles from "./shortcuts.module.css";

const onMac = navigator.userAgent.includes("Mac");

const CAPS: Record<string, string> = {
  $mod: onMac ? "⌘" : "Ctrl",
  CommandOrControl: onMac ? "⌘" : "Ctrl",
  Control: onMac ? "⌃" : "Ctrl",
  Super: onMac ? "⌘" : "Super",
  Alt: onMac ? "⌥" : "Alt",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Slash: "/",
};

/** A binding such as `$mod+K`, as key caps. */
export function Keys({ binding }: { binding: string }) {
  return (
    <span className={styles.keys}>
      {binding.split("+").map((key) => (
        <kbd key={key}>{CAPS[key] ?? key}</kbd>
      ))}
    </span>
  );
}
