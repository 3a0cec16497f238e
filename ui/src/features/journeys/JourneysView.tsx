import { useQuery } from "@tanstack/react-query";
import { Ellipsis, Play, Route } from "lucide-react";
import type { MouseEvent } from "react";
import { commands, type JourneySummary } from "@/backend";
import { Empty, IconButton, Loaded, openMenu, Section } from "@/design";
import { go, type PlaceOf } from "@/frame";
import { day, facts, length, trackCount } from "@/i18n/format";
import { journeyMenu } from "./actions";
import { Composer } from "./Composer";
import { plannedLine, smoothPath, zoomTo } from "./geometry";
import styles from "./journeys.module.css";
import { t } from "./strings";
import { Hill } from "./Timeline";

const SKETCH = { width: 112, height: 40 };

export function JourneysView({ from }: PlaceOf<"journeys">) {
  const saved = useQuery({ queryKey: ["journeys", "all"], queryFn: commands.journeys });
  return (
    <>
      <Composer from={from} />
      <Loaded query={saved} empty={<Empty icon={Route} title={t("none")} text={t("noneText")} />}>
        {(journeys) => (
          <Section title={t("saved")}>
            <ul className={styles.saved}>
              {journeys.map((journey) => (
                <Saved key={journey.id} journey={journey} />
              ))}
            </ul>
          </Section>
        )}
      </Loaded>
    </>
  );
}

function Saved({ journey }: { journey: JourneySummary }) {
  const { id, title } = journey;
  const planned = plannedLine(journey.curve);
  const height = zoomTo(planned);
  const sketch = planned.map(({ x, y }) => ({
    x: x * SKETCH.width,
    y: (1 - height(y)) * SKETCH.height,
  }));
  const showMenu = (event: MouseEvent) => openMenu(event, [journeyMenu(journey)]);
  return (
    <li data-saved>
      <button type="button" onClick={() => go({ view: "journey", id })} onContextMenu={showMenu}>
        <svg {...SKETCH} aria-hidden="true">
          {sketch.length > 0 && <Hill line={smoothPath(sketch)} floor={SKETCH.height} />}
        </svg>
        <span>
          <strong className="one-line">{title}</strong>
          <small className="one-line">{facts(...journey.stages)}</small>
        </span>
        <small className="numeric">
          {facts(length(journey.duration_s), trackCount(journey.tracks), day(journey.used_at))}
        </small>
      </button>
      <IconButton
        icon={Play}
        label={t("playName", { name: title })}
        onClick={() => commands.playJourney(id, null)}
      />
      <IconButton icon={Ellipsis} label={t("more")} onClick={showMenu} />
    </li>
  );
}
