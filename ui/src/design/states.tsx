/** What a view shows when it has nothing to show. */

import type { UseQueryResult } from "@tanstack/react-query";
import { Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { describeError } from "@/backend";
import { Button } from "./Button";
import styles from "./states.module.css";
import { t } from "./strings";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text?: string;
  /** The way forward: a button or two. */
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, text, children }: EmptyProps) {
  return (
    <div className={styles.state}>
      <Icon />
      <h2>{title}</h2>
      {text && <p className="muted selectable">{text}</p>}
      {children && <div className={styles.actions}>{children}</div>}
    </div>
  );
}

/** Stays unseen for a moment, since most waits end sooner than a spinner could be noticed. */
export function Loading() {
  return (
    <div className={styles.loading} role="status" aria-label={t("loading")}>
      <LoaderCircle />
    </div>
  );
}

export function Failed({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  const { text, detail } = describeError(error);
  return (
    <div role="alert">
      <Empty icon={TriangleAlert} title={text} text={detail}>
        {onRetry && <Button onClick={onRetry}>{t("retry")}</Button>}
      </Empty>
    </div>
  );
}

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  /** Shown in place of an empty list. */
  empty?: ReactNode;
  children(data: T): ReactNode;
}

/** A query's data once it has come, and its loading, failed or empty state otherwise. */
export function Loaded<T>({ query, empty, children }: LoadedProps<T>) {
  if (query.isError) return <Failed error={query.error} onRetry={() => query.refetch()} />;
  if (query.isPending) return <Loading />;
  if (empty && Array.isArray(query.data) && query.data.length === 0) return empty;
  return children(query.data);
}

/** A line of caution or explanation within a view. */
export function Notice(props: { icon?: LucideIcon; action?: ReactNode; children: ReactNode }) {
  const Icon = props.icon ?? Info;
  return (
    <div className={styles.notice} role="status">
      <Icon />
      <div className="selectable">{props.children}</div>
      {props.action}
    </div>
  );
}
