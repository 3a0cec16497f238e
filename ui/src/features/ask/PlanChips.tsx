import { Ban, Brain, CircleHelp, SearchX } from "lucide-react";
import type { Part, Plan } from "@/backend";
import { Chip, Chips } from "@/design";
import { day, facts } from "@/i18n/format";
import { t } from "./strings";
import { amend } from "./turn";

/** What was understood. Taking a chip away asks again without it. */
export function PlanChips({ plan }: { plan: Plan }) {
  const { remembered = [], set_aside = [] } = plan;
  if (plan.parts.length + plan.missing.length + remembered.length === 0) return null;
  const again = (change: Partial<Plan>) =>
    amend({
      ...plan,
      ...change,
      question: null,
      // The request may have said "play", but editing it must not interrupt the music.
      action: "show",
    });
  return (
    <Chips label={t("understood")}>
      {plan.parts.map((part) => (
        <Chip
          key={JSON.stringify(part)}
          label={part.guessed ? t("guessed", { what: part.label }) : part.label}
          kind={kindOf(part)}
          icon={iconOf(part)}
          title={facts(
            t(part.guessed ? "guessedHint" : `origin_${part.origin}`),
            t(part.hard ? "strict" : "leaning"),
          )}
          onRemove={() => again({ parts: plan.parts.filter((other) => other !== part) })}
        />
      ))}
      {remembered.map(({ part, words, at }) => (
        <Chip
          key={JSON.stringify(part)}
          label={t("remembered", { what: part.label })}
          icon={Brain}
          title={facts(t("youSaid", { words }), at && day(at))}
          onRemove={() => again({ set_aside: [...set_aside, part.wish] })}
        />
      ))}
      {plan.missing.map(({ name }) => (
        <Chip key={name} label={name} kind="guess" icon={SearchX} title={t("missing", { name })} />
      ))}
    </Chips>
  );
}

function kindOf({ origin, guessed }: Part) {
  if (guessed || origin === "inferred") return "guess";
  return origin === "said" ? "accent" : "plain";
}

function iconOf({ stance, guessed }: Part) {
  if (stance === "avoid") return Ban;
  return guessed ? CircleHelp : undefined;
}
