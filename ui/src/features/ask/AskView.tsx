import { useQuery } from "@tanstack/react-query";
import { ChevronRight, MessageSquareText } from "lucide-react";
import { useEffect } from "react";
import type { Turn, TurnId } from "@/backend";
import { Empty, Failed, Loaded } from "@/design";
import { type PlaceOf, useNavigation, usePageScroller } from "@/frame";
import { AnswerView } from "./AnswerView";
import styles from "./ask.module.css";
import { Conversations } from "./Conversations";
import { t } from "./strings";
import { type Arriving, choose, turnsQuery, useTurns } from "./turn";

/** A kept turn, or with no id the one that is arriving. */
interface Shown {
  id: TurnId | null;
  request: string;
  answer: Arriving;
}

/** One answer at a time, like an album's page, under the trail of requests that led to it. */
export function AskView({ conversation }: PlaceOf<"ask">) {
  const visit = useNavigation(({ current }) => current.id);
  const live = useTurns(({ live }) => (live?.visit === visit ? live : undefined));
  const chosen = useTurns(({ chosen }) => (chosen?.visit === visit ? chosen.turn : undefined));
  const kept = useQuery({ ...turnsQuery(conversation ?? 0), enabled: conversation !== undefined });
  const turns: Shown[] = [
    ...withoutCommands(kept.data ?? []),
    ...(live ? [{ ...live, id: null }] : []),
  ];
  const scroller = usePageScroller();
  const asking = live !== undefined;
  useEffect(() => {
    if (asking) scroller?.scrollTo({ top: 0 });
  }, [asking, scroller]);

  const turn = turns.find(({ id }) => id === chosen) ?? turns.at(-1);
  if (live?.error && turn?.id === null) return <Failed error={live.error} onRetry={live.retry} />;
  if (!turn && !conversation) return <Conversations />;
  if (!turn) {
    const gone = <Empty icon={MessageSquareText} title={t("goneConversation")} />;
    return <Loaded query={kept}>{() => gone}</Loaded>;
  }
  const hasTitle = Boolean(turn.answer.title) && turn.answer.title !== turn.request;
  return (
    <AnswerView request={turn.request} answer={turn.answer} busy={turn.id === null}>
      {(turns.length > 1 || hasTitle) && <Trail turns={turns} current={turn} />}
    </AnswerView>
  );
}

/** A command has nothing to show, and must not take the place of the list that it was about. */
function withoutCommands(turns: Turn[]): Turn[] {
  const others = turns.filter(({ answer }) => answer.intent !== "control");
  return others.length > 0 ? others : turns;
}

function Trail({ turns, current }: { turns: Shown[]; current: Shown }) {
  return (
    <ol className={styles.trail} aria-label={t("turns")}>
      {turns.map((turn, position) => (
        <li key={turn.id}>
          {position > 0 && <ChevronRight />}
          <button
            type="button"
            className="link one-line"
            title={turn.request}
            aria-current={turn === current}
            onClick={() => choose(turn === turns.at(-1) ? null : turn.id)}
          >
            {turn.request}
          </button>
        </li>
      ))}
    </ol>
  );
}
