import { useMutation } from "@tanstack/react-query";
import { Route, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, useId } from "react";
import type { Curve, Outline, TrackId } from "@/backend";
import { describeError } from "@/backend/errors";
import {
  Button,
  ChipButton,
  Chips,
  isComposing,
  Notice,
  Segments,
  TextInput,
  ViewHeader,
} from "@/design";
import { useVisitState } from "@/frame";
import { make } from "./actions";
import { CurveEditor } from "./CurveEditor";
import styles from "./composer.module.css";
import { RouteEditor } from "./RouteEditor";
import { t } from "./strings";

const WAYS = ["story", "curve", "route"] as const;
const EXAMPLES = ["example1", "example2", "example3"] as const;
const USUAL_MINUTES = 60;

const evenly = (energies: number[], moods: number[]): Curve =>
  energies.map((energy, index) => ({
    at: index / (energies.length - 1),
    energy,
    mood: moods[index] ?? 0,
  }));

const SHAPES = {
  arch: evenly([0.25, 0.45, 0.8, 0.65, 0.2], [-0.1, 0.2, 0.3, 0.6, 0.2]),
  climb: evenly([0.2, 0.45, 0.85], [-0.3, 0.2, 0.4]),
  descent: evenly([0.75, 0.4, 0.1], [0.2, 0.2, -0.1]),
  waves: evenly([0.3, 0.75, 0.35, 0.85, 0.25], [0, 0.2, 0.1, 0.3, 0]),
};

/** The ways to describe a journey by hand. */
type Way = Exclude<Outline["kind"], "stages">;

export function Composer({ from }: { from?: TrackId }) {
  const [way, setWay] = useVisitState<Way>("way", from ? "route" : "story");
  const [text, setText] = useVisitState("story", "");
  const [curve, setCurve] = useVisitState("curve", SHAPES.arch);
  const [stops, setStops] = useVisitState<(TrackId | null)[]>("stops", [from ?? null, null]);
  const [typed, setTyped] = useVisitState("minutes", "");
  const minutes = typed === "" ? null : Number(typed);
  const outlines: Record<Way, Outline> = {
    story: { kind: "story", text },
    curve: { kind: "curve", curve },
    route: { kind: "route", stops: stops.filter((stop) => stop !== null) },
  };
  const making = useMutation({ mutationFn: () => make(outlines[way], minutes) });
  const start = () => making.isPending || making.mutate();
  const choose = (chosen: Way) => {
    making.reset();
    setWay(chosen);
  };
  const options = WAYS.map((value) => ({ value, label: t(value) }));
  return (
    <>
      <ViewHeader title={t("journeys")}>
        <Segments label={t("way")} value={way} options={options} onChange={choose} />
      </ViewHeader>
      <form
        className={styles.composer}
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          start();
        }}
      >
        {way === "story" && <StoryField text={text} onChange={setText} onEnter={start} />}
        {way === "curve" && (
          <CurveEditor curve={curve} minutes={minutes || USUAL_MINUTES} onChange={setCurve} />
        )}
        {way === "route" && <RouteEditor stops={stops} onChange={setStops} />}
        <footer>
          <Starts way={way} onStory={setText} onCurve={setCurve} />
          <Minutes typed={typed} onChange={setTyped} fromStory={way === "story"} />
          <Button type="submit" kind="primary" icon={Route} disabled={making.isPending}>
            {t(making.isPending ? "making" : "make")}
          </Button>
        </footer>
        {making.isError && <Refusal error={making.error} />}
      </form>
    </>
  );
}

function StoryField(props: { text: string; onChange(text: string): void; onEnter(): void }) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    props.onEnter();
  };
  return (
    <textarea
      className={styles.story}
      rows={3}
      aria-label={t("story")}
      placeholder={t("storyPrompt")}
      value={props.text}
      onChange={(event) => props.onChange(event.target.value)}
      onKeyDown={onKeyDown}
    />
  );
}

/** Examples to start from. */
function Starts(props: { way: Way; onStory(text: string): void; onCurve(curve: Curve): void }) {
  const shapes = Object.keys(SHAPES) as (keyof typeof SHAPES)[];
  return (
    <Chips label={t(props.way === "curve" ? "shapes" : "examples")}>
      {props.way === "story" &&
        EXAMPLES.map((key) => (
          <ChipButton key={key} label={t(key)} onClick={() => props.onStory(t(key))} />
        ))}
      {props.way === "curve" &&
        shapes.map((key) => (
          <ChipButton key={key} label={t(key)} onClick={() => props.onCurve(SHAPES[key])} />
        ))}
    </Chips>
  );
}

function Minutes(props: { typed: string; fromStory: boolean; onChange(typed: string): void }) {
  const id = useId();
  return (
    <div className={styles.minutes} title={props.fromStory ? t("autoHint") : undefined}>
      <label htmlFor={id}>{t("minutes")}</label>
      <TextInput
        id={id}
        name="minutes"
        inputMode="numeric"
        maxLength={5}
        placeholder={props.fromStory ? t("auto") : String(USUAL_MINUTES)}
        value={props.typed}
        onChange={(event) =>
          props.onChange(event.target.value.normalize("NFKC").replace(/\D/g, ""))
        }
      />
    </div>
  );
}

function Refusal({ error }: { error: unknown }) {
  const { text, detail } = describeError(error);
  return <Notice icon={TriangleAlert}>{detail ?? text}</Notice>;
}
