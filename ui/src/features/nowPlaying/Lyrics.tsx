import clsx from "clsx";
import { Ellipsis } from "lucide-react";
import { type KeyboardEvent, memo, useEffect, useMemo, useRef } from "react";
import type { LyricLine } from "@/backend";
import { seek, usePosition } from "@/features/player/status";
import { clock } from "@/i18n/format";
import styles from "./nowPlaying.module.css";
import { t } from "./strings";
import { sungAt, type Verse, versesOf } from "./verses";

/** The position is read four times a second, so a line is lit half a reading early. */
const LEAD_S = 0.125;
/** How long the lyrics stay where the listener has scrolled them. */
const LEFT_ALONE_MS = 4000;

export function Lyrics({ lines }: { lines: LyricLine[] }) {
  const verses = useMemo(() => versesOf(lines), [lines]);
  if (verses.some(({ at_s }) => at_s !== null)) return <Synced verses={verses} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <section className={styles.lyrics} aria-label={t("lyrics")} tabIndex={0} data-lyrics>
      <p className={clsx(styles.plain, "selectable")}>{lines.map(({ text }) => text).join("\n")}</p>
    </section>
  );
}

function Synced({ verses }: { verses: Verse[] }) {
  const sung = sungAt(verses, usePosition() + LEAD_S);
  const scroller = useRef<HTMLElement>(null);
  const browsedAt = useRef(Number.NEGATIVE_INFINITY);
  const browse = () => {
    browsedAt.current = performance.now();
  };
  useEffect(() => {
    const list = scroller.current;
    const line = list?.children[Math.max(0, sung)];
    if (!list || !(line instanceof HTMLElement)) return;
    if (performance.now() - browsedAt.current < LEFT_ALONE_MS) return;
    list.scrollTop = line.offsetTop - 0.4 * (list.clientHeight - line.offsetHeight);
  }, [sung]);

  function step(event: KeyboardEvent) {
    const line = event.target as HTMLElement;
    const to = { ArrowUp: line.previousElementSibling, ArrowDown: line.nextElementSibling };
    if (!(event.key in to)) return;
    event.preventDefault();
    browse();
    (to[event.key as keyof typeof to] as HTMLElement | null)?.focus();
  }

  return (
    <section
      ref={scroller}
      className={clsx(styles.lyrics, styles.synced)}
      aria-label={t("lyrics")}
      onWheel={browse}
      onTouchMove={browse}
      onKeyDown={step}
      onClick={() => {
        browsedAt.current = Number.NEGATIVE_INFINITY;
      }}
      data-lyrics
    >
      {verses.map((verse, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and never move
        <Line key={index} verse={verse} sung={index === sung} first={index === Math.max(0, sung)} />
      ))}
    </section>
  );
}

/** Only the `first` takes a Tab; the arrow keys lead to the others. */
const Line = memo(({ verse, sung, first }: { verse: Verse; sung: boolean; first: boolean }) => (
  <button
    type="button"
    className={styles.line}
    aria-current={sung || undefined}
    tabIndex={first ? 0 : -1}
    onClick={() => verse.at_s !== null && seek(verse.at_s)}
  >
    <span>{verse.text || <Ellipsis aria-label={t("interlude")} />}</span>
    {verse.translations.length > 0 && <small>{verse.translations.join("\n")}</small>}
    <time>{verse.at_s !== null && clock(verse.at_s)}</time>
  </button>
));
