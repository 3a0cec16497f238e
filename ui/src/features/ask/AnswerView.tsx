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
import {
  commands,
  type JourneyId,
  type MessageId,
  type Plan,
  type RankedTrack,
  type Saved,
  type Suggestion,
} from "@/backend";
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
import { type Arriving, ask, follow } from "./turn";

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
  const title = answer.title || request;
  return (
    <article aria-busy={busy} data-answer data-request={request}>
      <header className={styles.header} style={{ "--tint": tint } as CSSProperties}>
        {arts.length > 0 && <Mosaic arts={arts} className={styles.mosaic} />}
        <div className={styles.words}>
          {children}
          <h1 className="selectable" title={title} data-long={title.length > 48}>
            {title}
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
            <Offers suggestions={question.options} />
          </Chips>
        )}
        {notices.map((notice) => (
          <Notice key={notice}>{notice}</Notice>
        ))}
        {!tracks?.[0] && suggestions.length > 0 && (
          <Chips label={t("instead")}>
            <Offers suggestions={suggestions} />
          </Chips>
        )}
        <Steps steps={answer.steps ?? []} />
        {plan && tracks?.[0] && (
          <Actions
            {...{ plan, tracks, journey }}
            name={answer.title || chipsOf(plan) || request}
            source={answer.message ?? null}
          >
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
      {tracks?.[0] && suggestions.length > 0 && (
        <footer className={styles.refine}>
          <Chips label={t("refine")}>
            <span className="muted">{t("refine")}</span>
            {suggestions.map((each) => (
              <ChipButton key={each.label} label={each.label} onClick={() => follow(each)} />
            ))}
          </Chips>
        </footer>
      )}
    </article>
  );
}

function Offers({ suggestions }: { suggestions: Suggestion[] }) {
  return suggestions.map((each) => (
    <Button key={each.label + each.request} onClick={() => follow(each)}>
      {each.label}
    </Button>
  ));
}

function chipsOf(plan: Plan): string {
  return plan.parts.map(({ label }) => label).join(", ");
}

/** Whether asking the plan again gives the same kind of list. A journey's stages are not in it. */
function canStayLive({ intent, parts }: Plan): boolean {
  return intent === "recommend_by_favorites" || (intent.endsWith("_search") && parts.length > 0);
}

function Actions(props: {
  /** What a collection of the tracks would be called. */
  name: string;
  plan: Plan;
  tracks: RankedTrack[];
  journey: JourneyId | null;
  source: MessageId | null;
  children: ReactNode;
}) {
  const { name, plan, tracks, journey } = props;
  const ids = tracks.map(({ id }) => id);
  const seconds = tracks.reduce((sum, track) => sum + (track.duration_s ?? 0), 0);
  const save = (what: Saved) => saveAnswer(what, props.source, name);
  const ways = [
    { label: t("saveFixed"), icon: ListMusic, run: () => save({ kind: "tracks", tracks: ids }) },
    canStayLive(plan) && {
      label: t("saveLive"),
      icon: RefreshCw,
      run: () => save({ kind: "plan", plan }),
    },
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
