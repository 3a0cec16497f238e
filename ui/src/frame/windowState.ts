/** What belongs to this window rather than to the library: theme, layout and the last view. */

import { create } from "zustand";
import { commands } from "@/backend";
import type { Place } from "./places";

export interface WindowState {
  theme: "system" | "light" | "dark";
  queueOpen: boolean;
  place: Place;
  scrollTop: number;
}

const SAVE_AFTER_MS = 300;

/** Change it with `useWindowState.setState`; it saves itself. */
export const useWindowState = create<WindowState>(() => ({
  theme: "system",
  queueOpen: false,
  place: { view: "home" },
  scrollTop: 0,
}));

export async function restoreWindowState() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const applyTheme = () => {
    const { theme } = useWindowState.getState();
    const followed = systemIsDark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = theme === "system" ? followed : theme;
  };
  useWindowState.setState(((await commands.windowState()) ?? {}) as Partial<WindowState>);
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);

  let saving: number | undefined;
  useWindowState.subscribe((state, before) => {
    if (state.theme !== before.theme) applyTheme();
    clearTimeout(saving);
    saving = window.setTimeout(() => commands.saveWindowState({ ...state }), SAVE_AFTER_MS);
  });
}
