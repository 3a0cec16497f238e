import { Plus, Waypoints } from "lucide-react";
import { useMemo, useState } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { commands, describeError, type Edge, type Node, type Recollection } from "@/backend";
import {
  Empty,
  FilterInput,
  IconButton,
  LineInput,
  Loaded,
  Notice,
  Row,
  Rows,
  Section,
} from "@/design";
import { useVisitState } from "@/frame";
import { EVERYTHING, Filters } from "./Filters";
import { Inspector } from "./Inspector";
import styles from "./memory.module.css";
import { Scene } from "./Scene";
import { addMemory } from "./Statements";
import { useMemory } from "./space";
import { t } from "./strings";

const MOST_DRAWN = 5000;
const MOST_LISTED = 30;

export function Graph() {
  const query = useMemory(["graph"], (space) => commands.memoryGraph(space, MOST_DRAWN));
  return <Loaded query={query}>{([nodes, edges]) => <Explorer {...{ nodes, edges }} />}</Loaded>;
}

function Explorer({ nodes, edges }: { nodes: Node[]; edges: Edge[] }) {
  const [shown, setShown] = useVisitState("shown", EVERYTHING);
  const [search, setSearch] = useState("");
  const [question, setQuestion] = useState("");
  const [chosen, choose] = useState<string | null>(null);
  const tried = useMemory(["recall", question], async (space) =>
    question ? commands.searchMemory(space, question, true) : null,
  );
  const recalled = question ? tried.data : null;
  const drawn = useMemo(() => {
    const kept = nodes.filter((node) => shown.roles.includes(node.type));
    const ids = new Set(kept.map(({ id }) => id));
    const isKept = ({ from, to, type }: Edge) =>
      shown.relations.includes(type) && ids.has(from) && ids.has(to);
    return { nodes: kept, edges: edges.filter(isKept) };
  }, [nodes, edges, shown]);
  const found = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return drawn.nodes.filter(({ content }) => content.toLowerCase().includes(wanted));
  }, [drawn, search]);
  const lit = useMemo(() => {
    if (search.trim()) return { nodes: found.map(({ id }) => id), edges: [] };
    return recalled ? pathOf(recalled) : null;
  }, [search, found, recalled]);
  const node = nodes.find(({ id }) => id === chosen);
  const listed = recalled && !search.trim() ? recalled.memories : found.slice(0, MOST_LISTED);
  return (
    <Section>
      <Filters shown={shown} onChange={setShown} />
      <div className={styles.explorer}>
        <ErrorBoundary
          fallback={<Empty icon={Waypoints} title={t("noWebgl")} text={t("noWebglText")} />}
        >
          <Scene graph={drawn} {...{ lit, chosen, choose }} />
        </ErrorBoundary>
        <aside aria-label={t("nodes")}>
          {node ? (
            <Inspector key={node.id} {...{ node, nodes, edges, choose }} />
          ) : (
            <>
              <LineInput
                aria-label={t("test")}
                placeholder={t("test")}
                value={question}
                onChange={setQuestion}
              />
              <div className={styles.line}>
                <FilterInput label={t("findNode")} value={search} onChange={setSearch} />
                <IconButton icon={Plus} label={t("add")} onClick={() => addMemory().then(choose)} />
              </div>
              {nodes.length === MOST_DRAWN && <Notice>{t("newestOnly", { n: MOST_DRAWN })}</Notice>}
              {tried.isError && <Notice>{describeError(tried.error).detail}</Notice>}
              {recalled && (
                <p className="selectable" data-story>
                  {recalled.story || t("silent")}
                </p>
              )}
              <Rows>
                {listed.map(({ id, content }) => (
                  <Row key={id} title={content} onOpen={() => choose(id)} />
                ))}
              </Rows>
            </>
          )}
        </aside>
      </div>
    </Section>
  );
}

function pathOf({ memories }: Recollection) {
  const edges = memories.flatMap(({ path }) => path);
  return {
    nodes: [...memories.map(({ id }) => id), ...edges.flatMap(({ from, to }) => [from, to])],
    edges,
  };
}
