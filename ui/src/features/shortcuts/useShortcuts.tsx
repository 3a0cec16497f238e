import { useEffect } from "react";
import { tinykeys } from "tinykeys";
import { commands } from "@/backend";
import { Dialog, openDialog } from "@/design";
import * as player from "@/features/player/status";
import { toggleQueue } from "@/features/queue/queue";
import { undoLatest } from "@/features/undo/undo";
import { pickFolders } from "@/features/welcome/adding";
import { back, forward } from "@/frame/navigation";
import { knownTrack, toggleLike } from "@/tracks";
import { Keys } from "./Keys";
import styles from "./shortcuts.module.css";
import { t } from "./strings";

const VOLUME_STEP = 0.05;

const SHORTCUTS: [binding: string, name: Parameters<typeof t>[0], run: () => unknown][] = [
  ["$mod+K", "search", () => focus("[data-search]")],
  ["$mod+F", "filter", () => focus("[data-filter]") || focus("[data-search]")],
  ["$mod+O", "addMusic", pickFolders],
  ["$mod+Z", "undo", undoLatest],
  ["Alt+ArrowLeft", "back", back],
  ["Alt+ArrowRight", "forward", forward],
  ["Q", "queue", toggleQueue],
  ["L", "like", likePlaying],
  ["S", "shuffle", player.toggleShuffle],
  ["R", "repeat", player.cycleRepeat],
  ["Space", "togglePlay", commands.togglePlayback],
  ["$mod+ArrowRight", "next", commands.nextTrack],
  ["$mod+ArrowLeft", "previous", commands.previousTrack],
  ["ArrowRight", "seekOn", () => player.seekBy(player.SEEK_STEP_S)],
  ["ArrowLeft", "seekBack", () => player.seekBy(-player.SEEK_STEP_S)],
  ["$mod+ArrowUp", "louder", () => player.changeVolume(VOLUME_STEP)],
  ["$mod+ArrowDown", "softer", () => player.changeVolume(-VOLUME_STEP)],
  ["M", "mute", player.toggleMute],
  ["$mod+Slash", "shortcuts", showShortcuts],
];

export function useShortcuts() {
  useEffect(() => {
    const handlers = SHORTCUTS.map(([binding, , run]) => [
      binding,
      (event: KeyboardEvent) => {
        if (belongsToControl(event)) return;
        event.preventDefault();
        if (!event.repeat || event.key.startsWith("Arrow")) run();
      },
    ]);
    const sideButtons = ({ button }: MouseEvent) => [back, forward][button - 3]?.();
    const unbind = tinykeys(window, Object.fromEntries(handlers));
    window.addEventListener("mouseup", sideButtons);
    return () => {
      unbind();
      window.removeEventListener("mouseup", sideButtons);
    };
  }, []);
}

function belongsToControl(event: KeyboardEvent): boolean {
  const { target } = event;
  if (event.defaultPrevented || !(target instanceof Element)) return event.defaultPrevented;
  if (target.closest("[role=dialog], [role=menu]")) return true;
  if (target.closest("input, textarea, select")) {
    const editsText = event.key.startsWith("Arrow") || event.key.toLowerCase() === "z";
    return !(event.ctrlKey || event.metaKey) || editsText;
  }
  return event.key === " " && target === reachedByTab && target.matches("button");
}

// Space presses a button that was tabbed to, but not one that the pointer happened to leave focused.
let reachedByTab: Element | null = null;
window.addEventListener("keyup", ({ key }) => {
  if (key === "Tab") reachedByTab = document.activeElement;
});

function focus(selector: string): boolean {
  const input = document.querySelector<HTMLInputElement>(selector);
  input?.focus();
  input?.select();
  return input !== null;
}

function likePlaying() {
  const track = knownTrack(player.usePlayer.getState().track ?? undefined);
  return track && toggleLike(track);
}

export function showShortcuts() {
  openDialog((close) => (
    <Dialog title={t("shortcuts")} wide onClose={close}>
      <ul className={styles.list}>
        {SHORTCUTS.map(([binding, name]) => (
          <li key={binding}>
            {t(name)}
            <Keys binding={binding} />
          </li>
        ))}
      </ul>
      <p className="muted">{t("lists")}</p>
    </Dialog>
  ));
}
