import clsx from "clsx";
import { type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./Chip.module.css";
import { t } from "./strings";

interface ChipProps {
  label: string;
  /** `accent` is wanted, `plain` is stated, and `guess` was inferred. */
  kind?: "accent" | "plain" | "guess";
  icon?: LucideIcon;
  title?: string;
  onRemove?: () => void;
}

/** A word that describes something, and may be taken away. */
export function Chip({ label, kind = "plain", icon: Icon, title, onRemove }: ChipProps) {
  return (
    <span className={clsx(styles.chip, styles[kind])} title={title} data-chip>
      {Icon && <Icon />}
      <span className="one-line">{label}</span>
      {onRemove && (
        <button type="button" aria-label={t("remove", { name: label })} onClick={onRemove}>
          <X />
        </button>
      )}
    </span>
  );
}

/** A word on offer. */
export function ChipButton(props: { label: string; icon?: LucideIcon; onClick(): void }) {
  return (
    <button type="button" className={clsx(styles.chip, styles.offer)} onClick={props.onClick}>
      {props.icon && <props.icon />}
      <span className="one-line">{props.label}</span>
    </button>
  );
}

export function Chips({ label, children }: { label?: string; children: ReactNode }) {
  return (
    <fieldset className={styles.chips} aria-label={label}>
      {children}
    </fieldset>
  );
}
