import { useIsMutating, useMutation } from "@tanstack/react-query";
import { Dices, Download, Ellipsis, FileAudio, Image, ListMusic, Pause, Play } from "lucide-react";
import type { CSSProperties } from "react";
import { commands, type Journey, type JourneyEdit } from "@/backend";
import {
  artOf,
  Button,
  IconButton,
  Loaded,
  Notice,
  openMenu,
  toastError,
  useTint,
  ViewHeader,
} from "@/design";
import { usePlayer } from "@/features/player/status";
import type { PlaceOf } from "@/frame";
import { facts, length, trackCount } from "@/i18n/format";
import { edit, exportAs, journeyMenu, make, useExports, useIsLoaded, useJourney } from "./actions";
import { tracksOf } from "./geometry";
import styles from "./journeys.module.css";
import { Stage } from "./Stage";
import { t } from "./strings";
import { Timeline } from "./Timeline";

export function JourneyView({ id }: PlaceOf<"journey">) {
  return <Loaded query={useJourney(id)}>{(journey) => <Whole journey={journey} />}</Loaded>;
}

function Whole({ journey }: { journey: Journey }) {
  const { mutate: editor } = useMutation({
    mutationKey: ["journey"],
    // One at a time, since each re-fits what the one before left.
    scope: { id: "journey" },
    mutationFn: (change: JourneyEdit) => edit(journey.id, change),
    onError: toastError,
  });
  const busy = useIsMutating({ mutationKey: ["journey"] }) > 0;
  const tracks = tracksOf(journey);
  const tint = useTint(tracks[0] && artOf(tracks[0]));
  return (
    <article className={styles.journey} aria-busy={busy} data-journey>
      <div className={styles.head} style={{ "--tint": tint } as CSSProperties}>
        <ViewHeader
          kicker={t("journey")}
          title={journey.title}
          subtitle={facts(length(journey.duration_s), trackCount(tracks.length))}
        >
          <Actions journey={journey} />
        </ViewHeader>
        {tracks.length > 0 && <Timeline {...{ journey, editor }} />}
      </div>
      <div className={styles.notices}>
        {journey.notices.map((notice) => (
          <Notice key={notice}>{notice}</Notice>
        ))}
      </div>
      {journey.stages.map((stage, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a journey's stages never move
        <Stage key={index} {...{ journey, stage, index, editor }} />
      ))}
    </article>
  );
}

function Actions({ journey }: { journey: Journey }) {
  const state = usePlayer((status) => status.state);
  const underWay = useIsLoaded(journey.id) && state !== "stopped";
  const playing = underWay && state !== "paused";
  const exported = useExports((percents) => percents[journey.id]);
  const another = useMutation({
    mutationFn: () => make(journey.outline, journey.requested_s / 60),
    onError: toastError,
  });
  const formats = [
    { label: t("m3u8"), hint: "M3U8", icon: ListMusic, run: () => exportAs(journey, "m3u8") },
    { label: t("wav"), hint: "WAV", icon: FileAudio, run: () => exportAs(journey, "wav") },
    { label: t("png"), hint: "PNG", icon: Image, run: () => exportAs(journey, "png") },
  ];
  return (
    <>
      <Button
        kind="primary"
        icon={playing ? Pause : Play}
        onClick={() =>
          underWay ? commands.togglePlayback() : commands.playJourney(journey.id, null)
        }
      >
        {t(playing ? "pause" : "play")}
      </Button>
      <Button icon={Dices} disabled={another.isPending} onClick={() => another.mutate()}>
        {t("another")}
      </Button>
      <Button
        icon={Download}
        className="numeric"
        disabled={exported !== undefined}
        onClick={(event) => openMenu(event, [formats])}
      >
        {exported === undefined ? t("export") : t("exporting", { percent: exported })}
      </Button>
      <IconButton
        icon={Ellipsis}
        label={t("more")}
        onClick={(event) => openMenu(event, [journeyMenu(journey)])}
      />
    </>
  );
}
