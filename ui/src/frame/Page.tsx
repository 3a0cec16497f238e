import { createContext, type ReactNode, use, useLayoutEffect, useState } from "react";
import styles from "./frame.module.css";
import type { Visit } from "./navigation";
import { useWindowState } from "./windowState";

/** How long a view may take to grow as tall as it was. */
const RESTORE_WITHIN_MS = 2000;

const Scroller = createContext<HTMLElement | null>(null);

/** The one scrolling element around every view. */
export function Page({ kept, children }: { kept: Visit["kept"]; children: ReactNode }) {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  useLayoutEffect(() => (scroller ? keepScroll(scroller, kept) : undefined), [scroller, kept]);
  return (
    <main ref={setScroller} className={styles.page} tabIndex={-1}>
      <div className={styles.content}>
        {scroller && <Scroller value={scroller}>{children}</Scroller>}
      </div>
    </main>
  );
}

function keepScroll(scroller: HTMLElement, kept: Visit["kept"]) {
  let owed = kept.scrollTop;
  const growth = new ResizeObserver(() => {
    if (owed === 0) return;
    scroller.scrollTop = owed;
    if (scroller.scrollTop >= owed - 1) owed = 0;
  });
  const giveUp = setTimeout(() => {
    owed = 0;
  }, RESTORE_WITHIN_MS);
  const remember = () => {
    if (owed > 0) return;
    kept.scrollTop = scroller.scrollTop;
    useWindowState.setState({ scrollTop: kept.scrollTop });
  };
  if (scroller.firstElementChild) growth.observe(scroller.firstElementChild);
  scroller.addEventListener("scroll", remember, { passive: true });
  return () => {
    growth.disconnect();
    clearTimeout(giveUp);
    scroller.removeEventListener("scroll", remember);
  };
}

export function usePageScroller(): HTMLElement | null {
  return use(Scroller);
}

/** The options that make `useVirtualizer` scroll with the page, for a list that starts at `list`. */
export function usePageScroll(list: HTMLElement | null) {
  const scroller = usePageScroller();
  const [scrollMargin, setScrollMargin] = useState(0);
  useLayoutEffect(() => {
    if (!list || !scroller?.firstElementChild) return;
    const content = scroller.firstElementChild;
    const measure = () =>
      setScrollMargin(
        Math.round(list.getBoundingClientRect().top - content.getBoundingClientRect().top),
      );
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(content);
    return () => observer.disconnect();
  }, [list, scroller]);
  return {
    getScrollElement: () => scroller,
    // A list that appears later must not send the page back to its top.
    initialOffset: () => scroller?.scrollTop ?? 0,
    scrollMargin,
  };
}
