import { useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, type ReactNode, useLayoutEffect, useState } from "react";
import { useWidth } from "@/design";
import { usePageScroll } from "@/frame";
import styles from "./albums.module.css";

const NARROWEST_PX = 148;
const GAP_PX = 16;
const CAPTION_PX = 48;

/** Any number of tiles: only the rows in sight are drawn. */
export function TileGrid<T>({ items, children }: { items: T[]; children(item: T): ReactNode }) {
  const [grid, setGrid] = useState<HTMLElement | null>(null);
  const width = useWidth(grid) + GAP_PX;
  const across = Math.max(1, Math.floor(width / (NARROWEST_PX + GAP_PX)));
  const height = Math.max(NARROWEST_PX, width / across) + CAPTION_PX;
  const count = Math.ceil(items.length / across);
  const virtual = useVirtualizer({
    ...usePageScroll(grid),
    count,
    estimateSize: () => height,
    overscan: 2,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the rows' sizes are kept until it is told
  useLayoutEffect(() => virtual.measure(), [virtual, height]);
  return (
    <div
      ref={setGrid}
      className={styles.grid}
      style={{ height: count * height, "--across": across } as CSSProperties}
    >
      {virtual.getVirtualItems().map(({ index }) => (
        <div key={index} style={{ top: index * height }}>
          {items.slice(index * across, (index + 1) * across).map(children)}
        </div>
      ))}
    </div>
  );
}
