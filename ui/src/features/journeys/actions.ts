/** What can be done to a journey, from any view. */

import { useQuery } from "@tanstack/react-query";
import { Channel } from "@tauri-apps/api/core";
import { Pencil, Route, Trash2 } from "lucide-react";
import { create } from "zustand";
import {
  commands,
  type Journey,
  type JourneyEdit,
  type JourneyId,
  type Outline,
  queryClient,
  type Track,
} from "@/backend";
import { askName, confirm, type MenuItem, toast } from "@/design";
import { saveAs } from "@/features/files/saveAs";
import { keepUndo, offerUndo } from "@/features/undo/undo";
import { go, replace, useNavigation } from "@/frame";
import { locale } from "@/i18n";
import { drawCard } from "./card";
import { t } from "./strings";

const keyOf = (id: JourneyId) => ["journeys", id];

export function useJourney(id: JourneyId) {
  return useQuery({ queryKey: keyOf(id), queryFn: () => commands.journey(id) });
}

/** Whether the queue holds this journey. */
export function useIsLoaded(id: JourneyId): boolean {
  const { data } = useQuery({ queryKey: ["queue", "journey"], queryFn: commands.playingJourney });
  return data === id;
}

export async function make(outline: Outline, minutes: number | null) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const journey = await commands.makeJourney({ outline, minutes, seed, locale: locale() });
  queryClient.setQueryData(keyOf(journey.id), journey);
  go({ view: "journey", id: journey.id });
}

export async function edit(id: JourneyId, change: JourneyEdit) {
  const [journey, act] = await commands.editJourney(id, change);
  queryClient.setQueryData(keyOf(id), journey);
  (change.kind === "pin" ? keepUndo : offerUndo)(t(`done_${change.kind}`), act);
}

export function journeyMenu({ id, title }: Pick<Journey, "id" | "title">): MenuItem[] {
  async function rename() {
    const name = await askName({ title: t("rename"), action: t("rename"), initial: title });
    if (name) await edit(id, { kind: "rename", title: name });
  }
  async function remove() {
    const words = { title: t("deleteTitle", { name: title }), text: t("deleteText") };
    if (!(await confirm({ ...words, action: t("delete"), danger: true }))) return;
    if (useNavigation.getState().current.place.view === "journey") replace({ view: "journeys" });
    offerUndo(t("deleted", { name: title }), await commands.deleteJourney(id));
  }
  return [
    { label: t("rename"), icon: Pencil, run: rename },
    { label: t("delete"), icon: Trash2, danger: true, run: remove },
  ];
}

export function journeyFromItem({ id }: Track): MenuItem {
  return { label: t("fromHere"), icon: Route, run: () => go({ view: "journeys", from: id }) };
}

/** The percentage that is done of each export under way. It goes on when the view is left. */
export const useExports = create<Partial<Record<JourneyId, number>>>(() => ({}));

const EXPORT_KINDS = { m3u8: "playlist", wav: "mix", png: "card" } as const;

export async function exportAs(journey: Journey, format: keyof typeof EXPORT_KINDS) {
  const { id } = journey;
  const filter = { name: t(format), extensions: [format] };
  const path = await saveAs(EXPORT_KINDS[format], journey.title, filter);
  if (!path) return;
  if (format === "png") {
    await commands.saveJourneyCard(path, await drawCard(journey));
  } else {
    let running = true;
    const show = (percent?: number) => running && useExports.setState({ [id]: percent });
    await commands.exportJourney(id, path, new Channel<number>(show)).finally(() => {
      show(undefined);
      running = false;
    });
  }
  toast(t("exported", { path }));
}
