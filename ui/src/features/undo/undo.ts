/** Taking acts back: from a toast's button, or the latest first with Ctrl/Cmd-Z. */

import { type ActId, commands, onEvent } from "@/backend";
import { toast } from "@/design";
import { t } from "./strings";

/** An act that Rust has kept, or else a function that does the opposite. */
type WayBack = ActId | (() => Promise<unknown>);

interface Act {
  /** What was done, as a toast would say it. */
  text: string;
  wayBack: WayBack;
  dismissToast?(): void;
}

/** As many as Rust keeps. */
const MOST_ACTS = 100;
const OFFERED_MS = 10_000;

let acts: Act[] = [];
let undoing: Promise<unknown> = Promise.resolve();

/** Lets Ctrl/Cmd-Z take back an act whose effect is plain to see, with no toast. */
export function keepUndo(text: string, wayBack: WayBack): Act {
  const act = { text, wayBack };
  acts = [...acts, act].slice(-MOST_ACTS);
  return act;
}

/** Says what was done, with an Undo. */
export function offerUndo(text: string, wayBack: WayBack) {
  const act = keepUndo(text, wayBack);
  act.dismissToast = toast(text, { label: t("undo"), run: () => undo(act) }, OFFERED_MS);
}

export async function undoLatest() {
  const act = acts.at(-1);
  if (act) await undo(act);
  toast(act ? t("undone", { act: act.text }) : t("nothing"));
}

/** One at a time, since each may rest on the one before. */
function undo(act: Act) {
  acts = acts.filter((other) => other !== act);
  act.dismissToast?.();
  const { wayBack } = act;
  const run = typeof wayBack === "function" ? wayBack : () => commands.undoAct(wayBack);
  undoing = undoing.then(run, run);
  return undoing;
}

/** Offers Undo for a queue that anything replaced, and drops the acts of a profile that was left. */
export async function followUndo() {
  onEvent("queue_replaced", ({ act }) => offerUndo(t("queueReplaced"), act));
  let profile = await commands.currentProfile();
  onEvent("everything", async () => {
    const current = await commands.currentProfile();
    if (current === profile) return;
    profile = current;
    for (const act of acts) act.dismissToast?.();
    acts = [];
  });
}
