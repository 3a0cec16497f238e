import { ScrollText, Undo2 } from "lucide-react";
import { commands, type Operation } from "@/backend";
import { Button, Empty, Loaded, Row, Rows, Section } from "@/design";
import { day, facts } from "@/i18n/format";
import { inSight, useMemory } from "./space";
import { t } from "./strings";

const COUNTS = ["created", "changed", "ended", "removed", "edges"] as const;

export function Log() {
  const query = useMemory(["log"], commands.memoryLog);
  return (
    <Loaded query={query} empty={<Empty icon={ScrollText} title={t("noLog")} />}>
      {(operations) => (
        <Section>
          <Rows>
            {operations.map((operation) => (
              <Entry key={operation.id} {...operation} />
            ))}
          </Rows>
        </Section>
      )}
    </Loaded>
  );
}

function Entry({ id, at, actor, summary, can_undo }: Operation) {
  const counts = facts(
    ...COUNTS.map((name) => summary[name] > 0 && t(`count_${name}`, { n: summary[name] })),
  );
  return (
    <Row
      title={summary.about.join(" · ") || counts}
      detail={facts(t(`by_${actor}`), day(at), counts)}
    >
      {can_undo && (
        <Button kind="quiet" icon={Undo2} onClick={() => commands.undoMemory(inSight(), id)}>
          {t("undo")}
        </Button>
      )}
    </Row>
  );
}
