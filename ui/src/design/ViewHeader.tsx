import type { CSSProperties, ReactNode } from "react";
import { type Art, useTint } from "./artwork";
import { Cover } from "./Cover";
import styles from "./ViewHeader.module.css";

interface ViewHeaderProps {
  title: string;
  /** A word above the title: `Album`. */
  kicker?: string;
  subtitle?: ReactNode;
  /** Shown large, and tints the header. */
  art?: Art;
  round?: boolean;
  /** Buttons, and a filter. */
  children?: ReactNode;
}

export function ViewHeader({ title, kicker, subtitle, art, round, children }: ViewHeaderProps) {
  const tint = useTint(art);
  return (
    <header
      className={art ? styles.tinted : styles.plain}
      style={{ "--tint": tint } as CSSProperties}
    >
      {art && <Cover art={art} round={round} className={styles.cover} />}
      <div className={styles.text}>
        <div>
          {kicker && <p className={styles.kicker}>{kicker}</p>}
          <h1 title={title}>{title}</h1>
          {subtitle && <div className={styles.subtitle}>{subtitle}</div>}
        </div>
        {children && <div className={styles.actions}>{children}</div>}
      </div>
    </header>
  );
}

/** A titled part of a page, with the page's gutters. `bleed` leaves them to a table inside. */
export function Section(props: {
  title?: string;
  action?: ReactNode;
  bleed?: boolean;
  children: ReactNode;
}) {
  return (
    <section className={styles.section}>
      {props.title && (
        <header>
          <h2>{props.title}</h2>
          {props.action}
        </header>
      )}
      <div className={props.bleed ? undefined : styles.inset}>{props.children}</div>
    </section>
  );
}
