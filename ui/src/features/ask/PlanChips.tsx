import { Ban, SearchX } from "lucide-react";
import type { Part, Plan } from "@/backend";
import { Chip, Chips } from "@/design";
import { facts } from "@/i18n/format";
import { t } from "./strings";
import { amend } from "./turn";

/** What was understood. Taking a chip away asks again without it. */
export function PlanChips({ plan }: { plan: Plan }) {
  if (plan.parts.length + plan.missing.length === 0) return null;
  const without = (part: Part) =>
    amend({
      ...plan,
      parts: plan.parts.filter((other) => other !== part),
      question: null,
      // The request may have said "play", but editing it must not interrupt the music.
      action: "show",
    });
  return (
    <Chips label={t("understood")}>
      {plan.parts.map((part) => (
        <Chip
          key={JSON.stringify(part)}
          label={part.label}
          kind={kindOf(part)}
          icon={part.stance === "avoid" ? Ban : undefined}
          title={facts(t(`origin_${part.origin}`), t(part.hard ? "strict" : "leaning"))}
          onRemove={() => without(part)}
        />
      ))}
      {plan.missing.map(({ name }) => (
        <Chip key={name} label={name} kind="guess" icon={SearchX} title={t("missing", { name })} />
      ))}
    </Chips>
  );
}

function kindOf({ origin }: Part) {
  if (origin === "said") return "accent";
  return origin === "inferred" ? "guess" : "plain";
}
