import { useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { commands, type TurnStep, type UndoId } from "@/backend";
import { Button, Notice } from "@/design";
import { facts } from "@/i18n/format";
import styles from "./chat.module.css";
import { t } from "./strings";

type StepLabel = Extract<Parameters<typeof t>[0], `step_${string}`>;

const nameOf = (step: TurnStep) => t(`step_${step.name}` as StepLabel);

function cost(steps: TurnStep[]) {
  const ms = steps.reduce((sum, step) => sum + step.ms, 0);
  const count = steps.reduce((sum, step) => sum + (step.tokens ?? 0), 0);
  return facts(t("time", { ms }), count > 0 && t("tokens", { count }));
}

/** What the model and its tools did, folded away; and, in sight, an Undo for each change. */
export function Steps({ steps }: { steps: TurnStep[] }) {
  if (steps.length === 0) return null;
  return (
    <>
      {steps.map((step) => step.undo && <Change key={step.undo} step={step} undo={step.undo} />)}
      <details className={styles.steps} data-steps>
        <summary>{facts(t("steps", { count: steps.length }), cost(steps))}</summary>
        <ol>
          {steps.map((step, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: steps are only ever appended
            <li key={position}>
              <b>{nameOf(step)}</b>{" "}
              {facts(cost([step]), step.cached && t("cached"), step.failed && t("failed"))}
              <code className="selectable">{[step.input, step.output].join("\n").trim()}</code>
            </li>
          ))}
        </ol>
      </details>
    </>
  );
}

function Change({ step, undo }: { step: TurnStep; undo: UndoId }) {
  const open = useQuery({ queryKey: ["undo", undo], queryFn: () => commands.canUndo(undo) });
  const action = (
    <Button
      icon={Undo2}
      disabled={!open.data}
      onClick={() => commands.undo(undo).then(() => open.refetch())}
    >
      {t(open.data === false ? "undone" : "undo")}
    </Button>
  );
  return <Notice action={action}>{facts(nameOf(step), step.subject)}</Notice>;
}
