import {
  Ellipsis,
  ListMusic,
  Pause,
  Play,
  Repeat,
  Repeat1,
  Shuffle,
  SkipBack,
  SkipForward,
  Volume1,
  Volume2,
  VolumeOff,
  VolumeX,
} from "lucide-react";
import { commands, type StagedTags } from "@/backend";
import { artOf, Cover, IconButton, openMenu, Slider } from "@/design";
import { toggleQueue } from "@/features/queue/queue";
import { Sleeve } from "@/features/staging/Sleeve";
import { useStagedTags } from "@/features/staging/staging";
import { go, useWindowState } from "@/frame";
import { facts } from "@/i18n/format";
import { ArtistLinks, LikeButton, trackMenu, useTrack } from "@/tracks";
import styles from "./player.module.css";
import { SleepTimer } from "./SleepTimer";
import { cycleRepeat, setVolume, toggleMute, toggleShuffle, usePlayer } from "./status";
import { t } from "./strings";
import { Waveform } from "./Waveform";

export function PlayerBar() {
  const queueOpen = useWindowState((state) => state.queueOpen);
  const silent = usePlayer((status) => status.output_problem);
  return (
    <section className={styles.bar} aria-label={t("player")} data-player>
      <Current />
      <Transport />
      {silent === null ? <Waveform /> : <NoOutput cause={silent} />}
      <Volume />
      <SleepTimer />
      <IconButton icon={ListMusic} label={t("queue")} on={queueOpen} onClick={toggleQueue} />
    </section>
  );
}

function Current() {
  const track = useTrack(usePlayer((status) => status.track));
  const preview = useStagedTags(usePlayer((status) => status.staged));
  if (preview) return <Preview tags={preview} />;
  if (!track) {
    return (
      <div className={styles.current}>
        <span className={styles.blank} />
        <span className="muted one-line">{t("nothing")}</span>
      </div>
    );
  }
  const show = () => go({ view: "nowPlaying" });
  return (
    <div className={styles.current}>
      <button type="button" aria-label={t("nowPlaying")} title={t("nowPlaying")} onClick={show}>
        <Cover art={artOf(track)} size={48} />
      </button>
      <div className={styles.names}>
        <button type="button" className="link one-line" tabIndex={-1} onClick={show} data-title>
          {track.title}
        </button>
        <small>
          <ArtistLinks track={track} />
        </small>
      </div>
      <div className={styles.buttons}>
        <LikeButton track={track} />
        <IconButton
          icon={Ellipsis}
          label={t("more")}
          onClick={(event) => openMenu(event, trackMenu([track.id]).slice(1))}
        />
      </div>
    </div>
  );
}

function Preview({ tags }: { tags: StagedTags }) {
  return (
    <div className={styles.current}>
      <Sleeve tags={tags} size={48} />
      <div className={styles.names}>
        <strong className="one-line" data-title>
          {tags.title}
        </strong>
        <small>
          <span className="one-line">{facts(t("preview"), tags.artists.join(", "))}</span>
        </small>
      </div>
    </div>
  );
}

function Transport() {
  const playing = usePlayer(
    (status) => status.state === "playing" || status.state === "reconnecting",
  );
  const disabled = usePlayer((status) => status.entry === null);
  const shuffled = usePlayer((status) => status.shuffle);
  const repeat = usePlayer((status) => status.repeat);
  const skip = { className: styles.skip, disabled };
  return (
    <div className={styles.transport}>
      <IconButton icon={Shuffle} label={t("shuffle")} on={shuffled} onClick={toggleShuffle} />
      <IconButton
        icon={SkipBack}
        label={t("previous")}
        onClick={commands.previousTrack}
        {...skip}
      />
      <IconButton
        className={styles.play}
        icon={playing ? Pause : Play}
        label={t(playing ? "pause" : "play")}
        disabled={disabled}
        onClick={commands.togglePlayback}
      />
      <IconButton icon={SkipForward} label={t("next")} onClick={commands.nextTrack} {...skip} />
      <IconButton
        icon={repeat === "one" ? Repeat1 : Repeat}
        label={t(repeat === "one" ? "repeat_track" : `repeat_${repeat}`)}
        on={repeat !== "off"}
        onClick={cycleRepeat}
      />
    </div>
  );
}

function NoOutput({ cause }: { cause: string }) {
  const why = usePlayer((status) =>
    status.state === "reconnecting" ? "reconnecting" : "noOutput",
  );
  return (
    <div className={styles.silent} role="status" title={cause} data-no-output>
      <VolumeOff />
      <div>
        <strong>{t(why)}</strong>
        <small className="muted one-line">{t(`${why}Remedy`)}</small>
      </div>
    </div>
  );
}

function Volume() {
  const volume = usePlayer((status) => status.volume);
  const loud = volume > 0.5 ? Volume2 : Volume1;
  return (
    <div className={styles.volume}>
      <IconButton
        icon={volume === 0 ? VolumeX : loud}
        label={t(volume === 0 ? "unmute" : "mute")}
        onClick={toggleMute}
      />
      <Slider label={t("volume")} value={volume} step={0.02} onChange={setVolume} />
    </div>
  );
}
