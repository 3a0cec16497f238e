import { Waypoints } from "lucide-react";
import type { Centre } from "@/backend";
import type { MenuItem } from "@/design";
import { go } from "@/frame";
import { t } from "./strings";

export function exploreItem(centre: Centre): MenuItem {
  return { label: t("explore"), icon: Waypoints, run: () => go({ view: "explore", centre }) };
}
