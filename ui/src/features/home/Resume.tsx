import { Pause, Play, Shuffle } from "lucide-react";
import { type Counts, commands } from "@/backend";
import { artOf, Button, ViewHeader } from "@/design";
import { usePlayer } from "@/features/player/status";
import { AddMusicButton } from "@/features/welcome/AddMusicButton";
import { facts, trackCount } from "@/i18n/format";
import { creditOf, shuffle, trackIds, useTrack } from "@/tracks";
import { t } from "./strings";

/** The head of Home: the track in the player, or the library as a whole when there is none. */
export function Resume({ counts }: { counts: Counts }) {
  const track = useTrack(usePlayer((status) => status.track));
  const playing = usePlayer((status) => status.state === "playing");
  const shuffleAll = async () => shuffle(await trackIds({ kind: "all" }));
  if (!track) {
    const albums = counts.albums > 0 && t("albums", { count: counts.albums });
    return (
      <ViewHeader title={t("yourMusic")} subtitle={facts(trackCount(counts.tracks), albums)}>
        <Button kind="primary" icon={Shuffle} onClick={shuffleAll}>
          {t("shuffle")}
        </Button>
        <AddMusicButton compact />
      </ViewHeader>
    );
  }
  return (
    <ViewHeader
      kicker={t(playing ? "playing" : "leftOff")}
      title={track.title}
      subtitle={facts(creditOf(track), track.album)}
      art={artOf(track)}
    >
      <Button kind="primary" icon={playing ? Pause : Play} onClick={commands.togglePlayback}>
        {t(playing ? "pause" : "resume")}
      </Button>
      <Button icon={Shuffle} onClick={shuffleAll}>
        {t("shuffle")}
      </Button>
    </ViewHeader>
  );
}
