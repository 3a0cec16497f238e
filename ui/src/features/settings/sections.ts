/** The tabs of Settings, in order. A feature adds a line. */

import type { ComponentType } from "react";
import { DesktopSettings } from "@/features/desktop/DesktopSettings";
import { t as desktop } from "@/features/desktop/strings";
import { PlaybackSettings } from "@/features/player/PlaybackSettings";
import { t as player } from "@/features/player/strings";
import { General } from "./General";
import { t } from "./strings";

interface SettingsSection {
  id: string;
  label(): string;
  Body: ComponentType;
}

export const sections: [SettingsSection, ...SettingsSection[]] = [
  { id: "general", label: () => t("general"), Body: General },
  { id: "playback", label: () => player("playback"), Body: PlaybackSettings },
  { id: "desktop", label: () => desktop("desktop"), Body: DesktopSettings },
];
