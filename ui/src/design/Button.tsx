import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import styles from "./Button.module.css";

interface ButtonProps extends ComponentProps<"button"> {
  /** At most one `primary` in sight. */
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
}

export function Button({ kind = "plain", icon: Icon, className, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={clsx(styles.button, styles[kind], className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  /** Makes it a toggle. */
  on?: boolean;
}

export function IconButton({ icon: Icon, label, on, className, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      className={clsx(styles.icon, className)}
      title={label}
      aria-label={label}
      aria-pressed={on}
      {...rest}
    >
      <Icon />
    </button>
  );
}
