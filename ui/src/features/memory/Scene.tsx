/** The graph in three dimensions. The list beside it offers all that a click here does. */

import { use, useEffect, useRef, useState } from "react";
import type { Edge, Node } from "@/backend";
import styles from "./memory.module.css";
import type { Lit, Stage } from "./stage";
import { t } from "./strings";

interface SceneProps {
  graph: { nodes: Node[]; edges: Edge[] };
  lit: Lit | null;
  chosen: string | null;
  choose(id: string | null): void;
}

/** It brings three.js, which no other view needs. */
let library: Promise<typeof import("./stage")> | undefined;

export function Scene({ graph, lit, chosen, choose }: SceneProps) {
  library ??= import("./stage");
  const { mount } = use(library);
  const frame = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage>();
  const [hovered, hover] = useState<Node | null>(null);

  useEffect(() => {
    if (!frame.current) return;
    const mounted = mount(frame.current, hover, choose);
    setStage(mounted);
    return mounted.remove;
  }, [mount, choose]);

  useEffect(() => stage?.lay(graph.nodes, graph.edges), [stage, graph]);
  useEffect(() => stage?.light(lit, chosen), [stage, lit, chosen]);
  useEffect(() => stage?.frame(lit?.nodes ?? []), [stage, lit]);
  useEffect(() => stage?.focus(chosen), [stage, chosen]);

  return (
    <div className={styles.scene} data-nodes={graph.nodes.length} data-lit={lit?.edges.length}>
      <div
        ref={frame}
        role="img"
        aria-label={t("drawn", { nodes: graph.nodes.length, edges: graph.edges.length })}
      />
      <p className="one-line">
        {hovered?.content ?? t("drawn", { nodes: graph.nodes.length, edges: graph.edges.length })}
      </p>
    </div>
  );
}
