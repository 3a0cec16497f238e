/** The turn under way. Once it is done, it is read from its conversation like any other. */

import { Channel } from "@tauri-apps/api/core";
import { create } from "zustand";
import {
  type Answer,
  type ConversationId,
  commands,
  type Plan,
  queryClient,
  type TurnEvent,
} from "@/backend";
import { go, replace, useNavigation } from "@/frame";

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

export const useLiveTurn = create<{ turn?: LiveTurn }>(() => ({}));

export function turnsQuery(conversation: ConversationId) {
  return {
    queryKey: ["conversations", "turns", conversation],
    queryFn: () => commands.turns(conversation),
  };
}

/** Follows up the conversation in sight, or starts one. */
export function ask(text: string) {
  return run(text, (conversation, events) => commands.ask(text, conversation, events));
}

/** Answers again from a plan that the listener edited. */
export function amend(plan: Plan) {
  const request = plan.parts.map(({ label }) => label).join(", ");
  return run(request, (conversation, events) => commands.askPlan(plan, conversation, events));
}

type Send = (conversation: ConversationId | null, events: Channel<TurnEvent>) => Promise<Answer>;

let latest = 0;

async function run(request: string, send: Send) {
  if (useNavigation.getState().current.place.view !== "ask") go({ view: "ask" });
  const { id: visit, place } = useNavigation.getState().current;
  const conversation = (place.view === "ask" && place.conversation) || null;
  const mine = ++latest;
  const update = (change: (turn: LiveTurn) => LiveTurn | undefined) =>
    mine === latest && useLiveTurn.setState(({ turn }) => ({ turn: turn && change(turn) }));
  useLiveTurn.setState({ turn: { visit, request, answer: {}, retry: () => run(request, send) } });

  try {
    const events = new Channel<TurnEvent>((event) =>
      update((turn) => ({ ...turn, answer: withEvent(turn.answer, event) })),
    );
    const { conversation: kept } = await send(conversation, events);
    if (kept !== null) await queryClient.fetchQuery({ ...turnsQuery(kept), staleTime: 0 });
    if (mine === latest && useNavigation.getState().current.id === visit) {
      replace({ view: "ask", conversation: kept ?? undefined });
    }
    update(() => undefined);
  } catch (error) {
    update((turn) => ({ ...turn, error }));
  }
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
