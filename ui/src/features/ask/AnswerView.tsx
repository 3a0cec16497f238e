import {
  BookmarkPlus,
  ChartNoAxesColumn,
  ListEnd,
  ListMusic,
  Play,
  RefreshCw,
  Route,
} from "lucide-react";
import { type CSSProperties, type ReactNode, useMemo } from "react";
import { commands, type JourneyId, type MessageId, type Plan, type RankedTrack, type Saved } from "@/backend";
import {
  artOf,
  Button,
  ChipButton,
  Chips,
  IconButton,
  Loading,
  Mosaic,
  Notice,
  openMenu,
  useTint,
} from "@/design";
import { Reply } from "@/features/chat/Reply";
import { Steps } from "@/features/chat/Steps";
import { Discoveries, Searching } from "@/features/online/Discoveries";
import { go, useVisitState } from "@/frame";
import { facts, length, trackCount } from "@/i18n/format";
import { append, play } from "@/tracks";
import styles from "./ask.module.css";
import { PlanChips } from "./PlanChips";
import { RankedTable } from "./RankedTable";
import { saveAnswer } from "./saving";
import { t } from "./strings";
import { type Arriving, ask } from "./turn";

interface AnswerProps {
  request: string;
  answer: Arriving;
  busy: boolean;
  /** Goes above the request. */
  children?: ReactNode;
}

export function AnswerView({ request, answer, busy, children }: AnswerProps) {
  const { plan, reply, tracks, notices = [], suggestions = [], journey = null } = answer;
  const [scores, showScores] = useVisitState("scores", false);
  const arts = useMemo(() => tracks?.map(artOf) ?? [], [tracks]);
  const tint = useTint(arts[0]);
  const question = plan?.question;
  return (
    <article aria-busy={busy} data-answer>
      <header className={styles.header} style={{ "--tint": tint } as CSSProperties}>
        {arts.length > 0 && <Mosaic arts={arts} className={styles.mosaic} />}
        <div className={styles.words}>
          {children}
          <h1 className="selectable" title={request} data-long={request.length > 48}>
            {request}
          </h1>
          {answer.markdown ? (
            <Reply text={reply ?? ""} tracks={tracks ?? []} />
          ) : (
            <p className="selectable" aria-live="polite" data-reply>
              {reply}
            </p>
          )}
          {plan && <PlanChips plan={plan} />}
        </div>
      </header>
      <div className={styles.between}>
        {question && (
          <Chips label={question.text}>
            {!reply?.includes(question.text) && <p>{question.text}</p>}
            {question.options.map(({ label, request }) => (
              <Button key={request} onClick={() => ask(request)}>
                {label}
              </Button>
            ))}
          </Chips>
        )}
        {notices.map((notice) => (
          <Notice key={notice}>{notice}</Notice>
        ))}
        <Steps steps={answer.steps ?? []} />
        {plan && tracks?.[0] && (
          <Actions {...{ request, plan, tracks, journey }} source={answer.message ?? null}>
            <IconButton
              icon={ChartNoAxesColumn}
              label={t("scores")}
              on={scores}
              onClick={() => showScores(!scores)}
            />
          </Actions>
        )}
      </div>
      {tracks?.[0] && <RankedTable label={t("answer")} tracks={tracks} scores={scores} />}
      {answer.searching ? <Searching /> : busy && !tracks && <Loading />}
      {answer.discovery && (
        <Discoveries
          key={JSON.stringify(answer.discovery.lookup)}
          discovery={answer.discovery}
          askAgain={() => ask(request)}
        />
      )}
      {suggestions.length > 0 && (
        <footer className={styles.refine}>
          <Chips label={t("refine")}>
            <span className="muted">{t("refine")}</span>
            {suggestions.map(({ label, request }) => (
              <ChipButton key={request} label={label} onClick={() => ask(request)} />
            ))}
          </Chips>
        </footer>
      )}
    </article>
  );
}

function Actions(props: {
  request: string;
  plan: Plan;
  tracks: RankedTrack[];
  journey: JourneyId | null;
  source: MessageId | null;
  children: ReactNode;
}) {
  const { plan, tracks, journey } = props;
  const ids = tracks.map(({ id }) => id);
  const seconds = tracks.reduce((sum, track) => sum + (track.duration_s ?? 0), 0);
  const name = plan.parts.map(({ label }) => label).join(", ") || props.request;
  const save = (what: Saved) => saveAnswer(what, props.source, name);
  const ways = [
    { label: t("saveFixed"), icon: ListMusic, run: () => save({ kind: "tracks", tracks: ids }) },
    { label: t("saveLive"), icon: RefreshCw, run: () => save({ kind: "plan", plan }) },
  ];
  return (
    <div className={styles.actions}>
      <Button
        kind="primary"
        icon={Play}
        onClick={() => (journey === null ? play(ids) : commands.playJourney(journey, null))}
      >
        {t("play")}
      </Button>
      {journey !== null && (
        <Button icon={Route} onClick={() => go({ view: "journey", id: journey })}>
          {t("openJourney")}
        </Button>
      )}
      <Button icon={ListEnd} onClick={() => append(ids)}>
        {t("queue")}
      </Button>
      <Button icon={BookmarkPlus} onClick={(event) => openMenu(event, [ways])}>
        {t("save")}
      </Button>
      <span className="muted one-line">{facts(trackCount(ids.length), length(seconds))}</span>
      {props.children}
    </div>
  );
}
