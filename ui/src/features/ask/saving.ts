import { commands, type Plan, type TrackId } from "@/backend";
import { askName, toast } from "@/design";
import { t } from "./strings";

export async function saveCollection(tracks: TrackId[], initial?: string) {
  const name = await askName({ title: t("saveFixed"), action: t("save"), initial });
  if (name === null) return;
  await commands.createCollection(name, tracks);
  toast(t("saved", { name }));
}

export async function saveLiveCollection(plan: Plan, initial: string) {
  const text = t("saveLiveText");
  const name = await askName({ title: t("saveLive"), action: t("save"), text, initial });
  if (name === null) return;
  await commands.createLiveCollection(name, plan);
  toast(t("saved", { name }));
}
