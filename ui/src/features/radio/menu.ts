import { Radio } from "lucide-react";
import { commands, type RadioSeed } from "@/backend";
import type { MenuItem } from "@/design";
import { locale } from "@/i18n";
import { t } from "./strings";

export function radioItem(seed: RadioSeed): MenuItem {
  return { label: t("start"), icon: Radio, run: () => commands.startRadio(seed, locale()) };
}
