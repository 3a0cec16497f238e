/** The tabs of Settings, in order. A feature adds a line. */

import type { ComponentType } from "react";
import { Health } from "@/features/activity/Health";
import { t as activity } from "@/features/activity/strings";
import { ApiSettings } from "@/features/api/ApiSettings";
import { t as api } from "@/features/api/strings";
import { ChatSettings } from "@/features/chat/ChatSettings";
import { t as chat } from "@/features/chat/strings";
import { GraphSettings } from "@/features/graph/GraphSettings";
import { t as graph } from "@/features/graph/strings";
import { LibrarySettings } from "@/features/library/LibrarySettings";
import { t as library } from "@/features/library/strings";
import { MemorySettings } from "@/features/memory/MemorySettings";
import { t as memory } from "@/features/memory/strings";
import { ModelSettings } from "@/features/models/ModelSettings";
import { t as models } from "@/features/models/strings";
import { OnlineSettings } from "@/features/online/OnlineSettings";
import { t as online } from "@/features/online/strings";
import { PlaybackSettings } from "@/features/player/PlaybackSettings";
import { t as player } from "@/features/player/strings";
import { RankingSettings } from "@/features/profile/RankingSettings";
import { t as profile } from "@/features/profile/strings";
import { General } from "./General";
import { t } from "./strings";

interface SettingsSection {
  id: string;
  label(): string;
  Body: ComponentType;
}

export const sections: [SettingsSection, ...SettingsSection[]] = [
  { id: "general", label: () => t("general"), Body: General },
  { id: "library", label: () => library("library"), Body: LibrarySettings },
  { id: "playback", label: () => player("playback"), Body: PlaybackSettings },
  { id: "models", label: () => models("models"), Body: ModelSettings },
  { id: "ranking", label: () => profile("ranking"), Body: RankingSettings },
  { id: "chat", label: () => chat("chatModel"), Body: ChatSettings },
  { id: "memory", label: () => memory("memory"), Body: MemorySettings },
  { id: "online", label: () => online("online"), Body: OnlineSettings },
  { id: "graph", label: () => graph("graph"), Body: GraphSettings },
  { id: "api", label: () => api("api"), Body: ApiSettings },
  { id: "health", label: () => activity("health"), Body: Health },
];
