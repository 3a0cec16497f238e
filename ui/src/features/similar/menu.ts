import { AudioWaveform } from "lucide-react";
import type { Track } from "@/backend";
import type { MenuItem } from "@/design";
import { go } from "@/frame";
import { t } from "./strings";

export function similarItem({ id }: Track): MenuItem {
  return { label: t("similar"), icon: AudioWaveform, run: () => go({ view: "similar", id }) };
}
