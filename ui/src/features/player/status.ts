/** The player as Rust last described it. The sound itself never passes through the web view. */

import { useEffect, useState } from "react";
import { create } from "zustand";
import { commands, onEvent, type PlayerStatus } from "@/backend";
import { toastProblem } from "@/design";
import { useTrack } from "@/tracks/useTrack";
import { t } from "./strings";

export const SEEK_STEP_S = 5;
const TICK_MS = 250;

/** Select one field at a time: the whole of it changes every second. */
export const usePlayer = create<PlayerStatus & { heardAt: number }>(() => ({
  state: "stopped",
  entry: null,
  track: null,
  staged: null,
  position_s: 0,
  duration_s: null,
  volume: 1,
  shuffle: false,
  repeat: "off",
  sleep: null,
  output_problem: null,
  dropouts: 0,
  heardAt: 0,
}));

function hear(status: Partial<PlayerStatus>) {
  usePlayer.setState({ ...status, heardAt: performance.now() });
}

export async function followPlayer() {
  onEvent("player", ({ status }) => hear(status));
  onEvent("unplayable", async ({ track, reason }) => {
    const [{ title = "" } = {}] = track === null ? [] : await commands.tracks([track]);
    toastProblem(track === null ? t("noPreview") : t("unplayable", { title }), reason);
  });
  hear(await commands.playerStatus());
}

/** Seconds into the track, carried forward between Rust's reports. */
export function position(): number {
  const { state, position_s, duration_s, heardAt } = usePlayer.getState();
  const since = state === "playing" ? (performance.now() - heardAt) / 1000 : 0;
  return Math.min(position_s + since, duration_s ?? Number.POSITIVE_INFINITY);
}

/** Draws its component four times a second while music plays, so keep that component small. */
export function usePosition(): number {
  const [seconds, setSeconds] = useState(position);
  const playing = usePlayer((status) => status.state === "playing");
  useEffect(() => {
    const update = () => setSeconds(position());
    const timer = playing ? setInterval(update, TICK_MS) : undefined;
    const unsubscribe = usePlayer.subscribe(update);
    update();
    return () => {
      clearInterval(timer);
      unsubscribe();
    };
  }, [playing]);
  return seconds;
}

/** 0 when nothing is loaded. */
export function useDuration(): number {
  const track = useTrack(usePlayer((status) => status.track));
  return usePlayer((status) => status.duration_s) ?? track?.duration_s ?? 0;
}

export function seek(seconds: number) {
  hear({ position_s: seconds });
  return commands.seek(seconds);
}

export function seekBy(seconds: number) {
  if (usePlayer.getState().entry !== null) return seek(Math.max(0, position() + seconds));
}

export function setVolume(volume: number) {
  usePlayer.setState({ volume });
  return commands.setVolume(volume);
}

export function changeVolume(by: number) {
  return setVolume(Math.max(0, Math.min(1, usePlayer.getState().volume + by)));
}

export function toggleMute() {
  const change = usePlayer.getState().volume > 0 ? "mute" : "unmute";
  return commands.runCommand({ kind: "volume", change });
}

export function toggleShuffle() {
  return commands.setShuffle(!usePlayer.getState().shuffle);
}

export function cycleRepeat() {
  const next = { off: "all", all: "one", one: "off" } as const;
  return commands.setRepeat(next[usePlayer.getState().repeat]);
}
