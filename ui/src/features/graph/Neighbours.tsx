/** A centre with its neighbours in two wings, which keeps every name level and whole. */

import { Tag, Waypoints } from "lucide-react";
import type { Bond, Neighbour, Neighbourhood, Spot } from "@/backend";
import { Cover, IconButton } from "@/design";
import { go } from "@/frame";
import { play, trackIds } from "@/tracks";
import styles from "./graph.module.css";
import { t } from "./strings";

const LEFT: Bond[] = ["by", "album", "tagged"];
const RIGHT: Bond[] = ["performs", "sounds_like", "also_liked"];
/** As in the style sheet. */
const ROW_PX = 36;

/** A heading, or a neighbour. */
type Line = Bond | Neighbour;

export function Neighbours({ around: { centre, neighbours } }: { around: Neighbourhood }) {
  const lines = (bonds: Bond[]) =>
    bonds.flatMap((bond): Line[] => {
      const group = neighbours.filter((each) => each.bond === bond);
      return group.length > 0 ? [bond, ...group] : [];
    });
  const [left, right] = [lines(LEFT), lines(RIGHT)];
  return (
    <div className={styles.map} data-explore>
      <Wing lines={left} />
      <Edges lines={left} flipped />
      <button
        type="button"
        className={styles.centre}
        aria-label={t("play", { name: centre.name })}
        onClick={() => playSpot(centre)}
      >
        <Face spot={centre} size={112} />
        <strong>{centre.name}</strong>
      </button>
      <Edges lines={right} />
      <Wing lines={right} />
    </div>
  );
}

function Edges({ lines, flipped }: { lines: Line[]; flipped?: boolean }) {
  const height = Math.max(1, lines.length) * ROW_PX;
  const [from, to] = flipped ? [100, 0] : [0, 100];
  const curves = lines.map((line, row) => {
    const y = (row + 0.5) * ROW_PX;
    return typeof line === "string"
      ? ""
      : `M${from} ${height / 2}C50 ${height / 2} 50 ${y} ${to} ${y}`;
  });
  return (
    <svg
      style={{ height }}
      viewBox={`0 0 100 ${height}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={curves.join("")} />
    </svg>
  );
}

function Wing({ lines }: { lines: Line[] }) {
  return (
    <div className={styles.wing}>
      {lines.map((line) =>
        typeof line === "string" ? (
          <h2 key={line}>{t(line)}</h2>
        ) : (
          <Node key={JSON.stringify(line)} {...line} />
        ),
      )}
    </div>
  );
}

function Node({ bond, spot }: Neighbour) {
  const { name } = spot;
  return (
    <div className={styles.node} data-bond={bond}>
      <button
        type="button"
        title={name}
        aria-label={t("play", { name })}
        onClick={() => playSpot(spot)}
      >
        <Face spot={spot} size={24} />
        <span className="one-line">
          {name} {spot.kind === "track" && <span className="muted">{spot.by}</span>}
        </span>
      </button>
      {(spot.kind === "track" || spot.kind === "artist") && (
        <IconButton
          icon={Waypoints}
          label={t("centre", { name })}
          onClick={() => go({ view: "explore", centre: { kind: spot.kind, id: spot.id } })}
        />
      )}
    </div>
  );
}

function Face({ spot, size }: { spot: Spot; size: number }) {
  if (spot.kind === "tag") return <Tag />;
  const track = spot.kind === "track" ? spot.id : spot.cover;
  return <Cover art={{ track }} size={size} round={spot.kind === "artist"} />;
}

async function playSpot(spot: Spot) {
  if (spot.kind === "tag") return play(spot.tracks);
  return play(spot.kind === "track" ? [spot.id] : await trackIds({ kind: spot.kind, id: spot.id }));
}
