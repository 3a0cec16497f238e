/** The space in sight, and what is read from it or done to it. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { type Change, commands, type Relation, type Role, type SpaceKey } from "@/backend";
import { askName, toast } from "@/design";
import { t } from "./strings";

export const ROLES: Role[] = ["status", "reason", "action", "thing", "person", "emotion"];
export const RELATIONS: Relation[] = [
  "causal",
  "scenario",
  "sequence",
  "preference",
  "social",
  "attribute",
  "temporal",
  "taxonomic",
];
export const LONGEST_MEMORY = 20_000;

/** `null` is the profile's own memory. */
export const useSpace = create<{ space: SpaceKey | null }>(() => ({ space: null }));

export function inSight(): SpaceKey | null {
  return useSpace.getState().space;
}

export function useMemory<T>(key: unknown[], read: (space: SpaceKey | null) => Promise<T>) {
  const { space } = useSpace();
  return useQuery({
    queryKey: ["memory", space, ...key],
    queryFn: () => read(space),
    placeholderData: keepPreviousData,
  });
}

export function useOptions() {
  return useMemory(["options"], commands.memoryOptions);
}

/** Offers the way back, and returns the node that was made or changed. */
export async function change(what: Change): Promise<string | null> {
  const space = inSight();
  const [id, operation] = await commands.changeMemory(space, what);
  if (operation !== null) {
    toast(t("changed"), { label: t("undo"), run: () => commands.undoMemory(space, operation) });
  }
  return id;
}

export function update(
  id: string,
  fields: { content?: string; role?: Role; deprecated?: boolean },
) {
  return change({ action: "update", id, content: null, role: null, deprecated: null, ...fields });
}

export function askWords(title: string, initial?: string) {
  return askName({ title, initial, action: t("save"), label: t("words"), longest: LONGEST_MEMORY });
}
