import { Brain, Plus, SearchX, Sparkles } from "lucide-react";
import { useState } from "react";
import { commands, type Node } from "@/backend";
import { Button, Empty, FilterInput, Loaded, Section } from "@/design";
import { useVisitState } from "@/frame";
import { day, facts } from "@/i18n/format";
import styles from "./memory.module.css";
import { forget } from "./removal";
import { trySample } from "./Spaces";
import { askWords, change, update, useMemory } from "./space";
import { t } from "./strings";

const PAGE = 100;

export function Statements() {
  const [filter, setFilter] = useVisitState("filter", "");
  const [most, setMost] = useState(PAGE);
  const query = useMemory(["list", filter, most], (space) =>
    commands.memories(space, filter, most),
  );
  const empty = filter ? (
    <Empty icon={SearchX} title={t("noMatch")} />
  ) : (
    <Empty icon={Brain} title={t("nothing")} text={t("nothingText")}>
      <Button icon={Sparkles} onClick={trySample}>
        {t("sample")}
      </Button>
    </Empty>
  );
  return (
    <Section>
      <div className={styles.bar}>
        <FilterInput label={t("filter")} value={filter} onChange={setFilter} />
        <Button icon={Plus} onClick={addMemory}>
          {t("add")}
        </Button>
      </div>
      <Loaded query={query} empty={empty}>
        {(nodes) => (
          <>
            <ul className={styles.statements}>
              {nodes.map((node) => (
                <Statement key={node.id} node={node} />
              ))}
            </ul>
            {nodes.length === most && (
              <Button onClick={() => setMost(most + PAGE)}>{t("showMore")}</Button>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

export async function addMemory(): Promise<string | null> {
  const content = await askWords(t("add"));
  return content === null ? null : change({ action: "create", content, role: "status" });
}

function Statement({ node }: { node: Node }) {
  async function edit() {
    const content = await askWords(t("edit"), node.content);
    if (content !== null) await update(node.id, { content });
  }
  return (
    <li data-memory data-ended={node.deprecated}>
      <div>
        <p className="selectable">{node.content}</p>
        <small className="selectable">{provenance(node)}</small>
      </div>
      <Button kind="quiet" onClick={edit}>
        {t("edit")}
      </Button>
      <Button kind="quiet" onClick={() => forget(node.id)}>
        {t("forget")}
      </Button>
    </li>
  );
}

/** Where it came from, and when it held. */
export function provenance({ content, evidence, source_ref, timestamp, deprecated, until }: Node) {
  return facts(
    sourceName(source_ref ?? null),
    evidence && evidence !== content && t("quote", { words: evidence.slice(0, 300) }),
    timestamp && day(timestamp),
    deprecated && (until ? t("endedOn", { day: day(until) }) : t("ended")),
  );
}

function sourceName(source: string | null): string {
  if (source === null) return t("written");
  if (source === "profile") return t("fromProfile");
  if (source === "tool") return t("fromTool");
  return source.startsWith("turn:") ? t("said") : source;
}
