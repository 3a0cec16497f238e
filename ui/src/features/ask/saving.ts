import { commands, type MessageId, type Saved, type TrackId } from "@/backend";
import { askName, toast } from "@/design";
import { t } from "./strings";

export async function saveCollection(tracks: TrackId[]) {
  const name = await askName({ title: t("saveFixed"), action: t("save") });
  if (name === null) return;
  await commands.createCollection(name, tracks);
  toast(t("saved", { name }));
}

/** Saves an answer's tracks, or its plan as a live collection, with the message that it answers. */
export async function saveAnswer(what: Saved, source: MessageId | null, initial: string) {
  const isLive = what.kind === "plan";
  const name = await askName({
    title: t(isLive ? "saveLive" : "saveFixed"),
    action: t("save"),
    text: isLive ? t("saveLiveText") : undefined,
    initial,
  });
  if (name === null) return;
  await commands.saveAnswer(name, what, source);
  toast(t("saved", { name }));
}
