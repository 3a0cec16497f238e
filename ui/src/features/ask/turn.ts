/** The turn under way. Once it is done, it is read from its conversation like any other. */

import { Channel } from "@tauri-apps/api/core";
import { create } from "zustand";
import {
  type Answer,
  type ConversationId,
  commands,
  type Plan,
  queryClient,
  type Suggestion,
  type TurnEvent,
  type TurnId,
} from "@/backend";
import { toast } from "@/design";
import { go, replace, useNavigation } from "@/frame";
import { t } from "./strings";

export type Arriving = Partial<Answer> & { searching?: boolean };

export interface LiveTurn {
  /** The visit that shows it. */
  visit: number;
  request: string;
  /** As much of it as has arrived. */
  answer: Arriving;
  error?: unknown;
  retry(): void;
}

interface Turns {
  /** A request has been sent, and it is not yet known whether it is a command. */
  reading: boolean;
  live?: LiveTurn;
  /** The earlier turn that a visit shows in place of its last. */
  chosen?: { visit: number; turn: TurnId };
}

export const useTurns = create<Turns>(() => ({ reading: false }));

export function turnsQuery(conversation: ConversationId) {
  return {
    queryKey: ["conversations", "turns", conversation],
    queryFn: () => commands.turns(conversation),
  };
}

/** Brings an earlier turn into sight, so that the next request refines it. `null` is the last. */
export function choose(turn: TurnId | null) {
  const visit = useNavigation.getState().current.id;
  useTurns.setState({ chosen: turn === null ? undefined : { visit, turn } });
}

/** Follows up the turn in sight, or starts a conversation. */
export function ask(text: string) {
  return run(text, (...context) => commands.ask(text, ...context));
}

/** Answers again from a plan that the listener edited. */
export function amend(plan: Plan, request = plan.parts.map(({ label }) => label).join(", ")) {
  return run(request, (...context) => commands.askPlan(plan, ...context));
}

export function follow({ label, request, plan }: Suggestion) {
  return plan ? amend(plan, label) : ask(request);
}

type Send = (
  conversation: ConversationId | null,
  refines: TurnId | null,
  events: Channel<TurnEvent>,
) => Promise<Answer>;

let latest = 0;
/** Ends once every turn sent so far has been kept, and the page names its conversation. */
let underWay: Promise<unknown> = Promise.resolve();

/** Cancels the turn under way, and waits for it, so that this one can go on from what it showed. */
function run(request: string, send: Send): Promise<void> {
  const mine = ++latest;
  useTurns.setState({ reading: true });
  const turn = Promise.allSettled([commands.cancelTurn(), underWay]).then(() =>
    take(request, send, () => mine !== latest),
  );
  underWay = turn;
  return turn;
}

async function take(request: string, send: Send, isSuperseded: () => boolean) {
  const { id: origin, place } = useNavigation.getState().current;
  const { chosen } = useTurns.getState();
  const conversation = (place.view === "ask" && place.conversation) || null;
  const refines = chosen?.visit === origin ? chosen.turn : null;
  const retry = () => {
    choose(refines);
    void run(request, send);
  };
  let visit: number | undefined;
  let arrived: Arriving = {};
  let hasEnded = false;

  /** The page is left alone until there is an answer to show. */
  function show(error?: unknown) {
    if (visit === undefined) {
      const { id } = useNavigation.getState().current;
      if (place.view !== "ask" || id !== origin) go({ view: "ask" });
      visit = useNavigation.getState().current.id;
      useTurns.setState({ reading: isSuperseded(), chosen: undefined });
    }
    useTurns.setState({ live: { visit, request, answer: arrived, error, retry } });
  }

  function hear(event: TurnEvent) {
    if (hasEnded) return;
    // A newer turn may have been sent before this one had begun, and could be cancelled.
    if (event.event === "plan" && isSuperseded()) void commands.cancelTurn();
    arrived = withEvent(arrived, event);
    if (visit !== undefined || (arrived.plan && arrived.plan.intent !== "control")) show();
  }

  try {
    const answer = await send(conversation, refines, new Channel<TurnEvent>(hear));
    hasEnded = true;
    arrived = answer;
    if (visit === undefined && answer.intent === "control") return acknowledge(answer);
    show();
    const kept = answer.conversation;
    if (kept !== null) await queryClient.fetchQuery({ ...turnsQuery(kept), staleTime: 0 });
    if (useNavigation.getState().current.id === visit) {
      replace({ view: "ask", conversation: kept ?? undefined });
    }
    useTurns.setState({ live: undefined });
  } catch (error) {
    hasEnded = true;
    show(error);
  } finally {
    useTurns.setState({ reading: isSuperseded() });
  }
}

/** A command's reply is a passing message, and the listener stays where they are. */
function acknowledge({ reply, notices, steps }: Answer) {
  const changes = steps.flatMap(({ undo }) => undo ?? []).reverse();
  async function undo() {
    for (const change of changes) await commands.undo(change);
  }
  const text = [reply, ...notices].join(" ");
  toast(text, changes.length > 0 ? { label: t("undo"), run: undo } : undefined);
}

function withEvent(answer: Arriving, event: TurnEvent): Arriving {
  switch (event.event) {
    case "plan":
      return { ...answer, plan: event.plan, notices: [] };
    case "tracks":
      return { ...answer, tracks: event.tracks };
    case "text":
      return { ...answer, reply: (answer.reply ?? "") + event.text };
    case "reply":
      return { ...answer, reply: "", markdown: event.markdown };
    case "step":
      return { ...answer, steps: [...(answer.steps ?? []), event.step] };
    case "notice":
      return { ...answer, notices: [...(answer.notices ?? []), event.text] };
    case "searching":
      return { ...answer, searching: true };
    case "done":
      return event.answer;
  }
}
