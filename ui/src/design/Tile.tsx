import { Play } from "lucide-react";
import type { MouseEvent } from "react";
import type { Art } from "./artwork";
import { IconButton } from "./Button";
import { Cover } from "./Cover";
import styles from "./Tile.module.css";

interface TileProps {
  art: Art;
  title: string;
  subtitle?: string | null;
  round?: boolean;
  onOpen(): void;
  play?: { label: string; run(): void };
  onContextMenu?(event: MouseEvent): void;
}

/** A cover with two lines under it, for shelves and grids. It is 48 px taller than it is wide. */
export function Tile({ art, title, subtitle, round, onOpen, play, onContextMenu }: TileProps) {
  return (
    <div className={styles.tile}>
      <button type="button" title={title} onClick={onOpen} onContextMenu={onContextMenu}>
        <Cover art={art} round={round} />
        <strong className="one-line">{title}</strong>
        <small className="one-line muted">{subtitle}</small>
      </button>
      {play && (
        <IconButton className={styles.play} icon={Play} label={play.label} onClick={play.run} />
      )}
    </div>
  );
}
