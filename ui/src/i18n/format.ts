/** Numbers, lengths and dates, as the listener's language writes them. */

import { locale } from ".";
import { t } from "./strings";

const DAY_MS = 86_400_000;

/** `3:07`, or `1:02:03`. */
export function clock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const [h, m, s] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const two = (n: number) => String(n).padStart(2, "0");
  return h > 0 ? `${h}:${two(m)}:${two(s)}` : `${m}:${two(s)}`;
}

/** `1 h 12 min`. */
export function length(seconds: number): string {
  if (seconds < 59.5) return t("seconds", { seconds: Math.round(seconds) });
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return t("minutes", { minutes });
  return t("hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

export function trackCount(count: number): string {
  return t("tracks", { count });
}

export function number(value: number): string {
  return value.toLocaleString(locale());
}

/** `yesterday` within a week, and the date after that. */
export function day(timestamp: number, now = Date.now()): string {
  const midnight = (at: number) => new Date(at).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(timestamp) - midnight(now)) / DAY_MS);
  if (days > -7 && days <= 0) {
    return new Intl.RelativeTimeFormat(locale(), { numeric: "auto" }).format(days, "day");
  }
  return new Date(timestamp).toLocaleDateString(locale(), { dateStyle: "medium" });
}

export function keyName(key: string): string {
  const [tonic = "", mode] = key.split(" ");
  return t(mode === "minor" ? "minor" : "major", { tonic });
}

/** The facts that are known, on one line. */
export function facts(...parts: (string | number | null | undefined | false)[]): string {
  return parts.filter(Boolean).join(" · ");
}
