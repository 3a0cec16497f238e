import clsx from "clsx";
import { useState } from "react";
import { type Art, coverUrl, seedOf } from "./artwork";
import styles from "./Cover.module.css";
import { Placeholder } from "./Placeholder";

const SMALL_UP_TO_PX = 64;

interface CoverProps {
  art: Art;
  /** In pixels. Without it, the cover fills the width that it is given. */
  size?: number;
  round?: boolean;
  className?: string;
}

export function Cover({ art, size, round, className }: CoverProps) {
  const url = coverUrl(art, size && size <= SMALL_UP_TO_PX ? "small" : "large");
  const [absent, setAbsent] = useState<string>();
  return (
    <span className={clsx(styles.cover, round && styles.round, className)} style={{ width: size }}>
      {url && url !== absent ? (
        <img key={url} src={url} alt="" draggable={false} onError={() => setAbsent(url)} />
      ) : (
        <Placeholder seed={seedOf(art)} />
      )}
    </span>
  );
}

/** Four different sleeves for a list of tracks, or its first if it has fewer. */
export function Mosaic({ arts, className }: { arts: Art[]; className?: string }) {
  const sleeves = new Map(arts.slice(0, 100).map((art) => [seedOf(art), art]));
  const shown = [...sleeves].slice(0, sleeves.size >= 4 ? 4 : 1);
  return (
    <span className={clsx(styles.mosaic, className)}>
      {shown.map(([seed, art]) => (
        <Cover key={seed} art={art} />
      ))}
    </span>
  );
}
