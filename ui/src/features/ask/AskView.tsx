import { useQuery } from "@tanstack/react-query";
import { ChevronRight, MessageSquareText } from "lucide-react";
import { useEffect, useState } from "react";
import { Empty, Failed, Loaded } from "@/design";
import { type PlaceOf, useNavigation, usePageScroller } from "@/frame";
import { AnswerView } from "./AnswerView";
import styles from "./ask.module.css";
import { Conversations } from "./Conversations";
import { t } from "./strings";
import { turnsQuery, useLiveTurn } from "./turn";

/** One answer at a time, like an album's page, under the trail of requests that led to it. */
export function AskView({ conversation }: PlaceOf<"ask">) {
  const visit = useNavigation(({ current }) => current.id);
  const live = useLiveTurn(({ turn }) => (turn?.visit === visit ? turn : undefined));
  const kept = useQuery({ ...turnsQuery(conversation ?? 0), enabled: conversation !== undefined });
  const turns = [...(kept.data ?? []), ...(live ? [live] : [])];
  const [chosen, choose] = useState<number>();
  const scroller = usePageScroller();
  const asking = live !== undefined;
  useEffect(() => {
    if (!asking) return;
    choose(undefined);
    scroller?.scrollTo({ top: 0 });
  }, [asking, scroller]);

  const position = chosen ?? turns.length - 1;
  const turn = turns[position];
  if (live?.error && turn === live) return <Failed error={live.error} onRetry={live.retry} />;
  if (!turn && !conversation) return <Conversations />;
  if (!turn) {
    const gone = <Empty icon={MessageSquareText} title={t("goneConversation")} />;
    return <Loaded query={kept}>{() => gone}</Loaded>;
  }
  const requests = turns.map(({ request }) => request);
  return (
    <AnswerView request={turn.request} answer={turn.answer} busy={turn === live}>
      {turns.length > 1 && <Trail requests={requests} current={position} onChoose={choose} />}
    </AnswerView>
  );
}

function Trail(props: { requests: string[]; current: number; onChoose(position: number): void }) {
  return (
    <ol className={styles.trail} aria-label={t("turns")}>
      {props.requests.map((request, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: turns are only ever appended
        <li key={position}>
          {position > 0 && <ChevronRight />}
          <button
            type="button"
            className="link one-line"
            aria-current={position === props.current}
            onClick={() => props.onChoose(position)}
          >
            {request}
          </button>
        </li>
      ))}
    </ol>
  );
}
