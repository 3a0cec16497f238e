/** The graph in three dimensions. The list beside it offers all that a click here does. */

import type { ForceGraph3DInstance } from "3d-force-graph";
import { use, useEffect, useRef, useState } from "react";
import type { Edge, Node } from "@/backend";
import { COLOURS } from "./Filters";
import styles from "./memory.module.css";
import { t } from "./strings";

type Dot = Node & { x?: number; y?: number; z?: number };
type Line = { source: string | Dot; target: string | Dot; key: string };
type Drawing = ForceGraph3DInstance<Dot, Line>;

/** Past this many nodes, spheres are coarser and the layout is watched, not waited for. */
const MANY = 500;
/** Fitted to the frame, this many or fewer would be huge. */
const FEW = 4;
const DRAW_FOR_MS = 1500;
const FOCUS_DISTANCE = 160;
const DIM = "rgba(128,128,128,0.14)";

interface SceneProps {
  graph: { nodes: Node[]; edges: Edge[] };
  /** The rest is dimmed. */
  lit: { nodes: string[]; edges: Edge[] } | null;
  chosen: string | null;
  choose(id: string | null): void;
}

type Library = typeof import("3d-force-graph");
/** It brings three.js, which no other view needs. */
let library: Promise<Library> | undefined;

const keyOf = ({ from, to, type }: Edge) => JSON.stringify([from, to, type]);

export function Scene({ graph, lit, chosen, choose }: SceneProps) {
  library ??= import("3d-force-graph");
  const loaded = use(library);
  const frame = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<ReturnType<typeof mount>>();
  const [hovered, hover] = useState<Dot | null>(null);

  useEffect(() => {
    if (!frame.current) return;
    const mounted = mount(loaded, frame.current);
    mounted.drawing
      .onNodeHover(hover)
      .onNodeClick(({ id }) => choose(id))
      .onBackgroundClick(() => choose(null));
    setStage(mounted);
    return mounted.remove;
  }, [loaded, choose]);

  useEffect(() => stage?.lay(graph.nodes, graph.edges), [stage, graph]);

  useEffect(() => {
    const [nodes, edges] = [new Set(lit?.nodes), new Set(lit?.edges.map(keyOf))];
    const accent = getComputedStyle(document.body).getPropertyValue("--accent");
    const isDim = (dot: Dot) => (lit ? !nodes.has(dot.id) : dot.deprecated) && dot.id !== chosen;
    stage?.drawing
      .nodeColor((dot) => (isDim(dot) ? DIM : COLOURS[dot.type]))
      .nodeVal(({ id }) => (id === chosen ? 8 : nodes.has(id) ? 4 : 1))
      .linkColor(({ key }) => (edges.has(key) ? accent : `rgba(128,128,128,${lit ? 0.12 : 0.5})`))
      .linkWidth(({ key }) => (edges.has(key) ? 2 : 0));
    stage?.wake();
  }, [stage, lit, chosen]);

  useEffect(() => {
    const ids = new Set(lit?.nodes);
    if (ids.size > 1) stage?.drawing.zoomToFit(600, 20, ({ id }) => ids.has(id));
  }, [stage, lit]);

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

/** It draws only while something moves, so a graph at rest costs nothing. */
function mount({ default: ForceGraph3D }: Library, element: HTMLElement) {
  const drawing = new ForceGraph3D(element, { controlType: "orbit" }) as unknown as Drawing;
  let [isLaying, hasFitted, timer] = [false, false, 0];
  function wake() {
    clearTimeout(timer);
    drawing.resumeAnimation();
    timer = window.setTimeout(() => isLaying || drawing.pauseAnimation(), DRAW_FOR_MS);
  }
  drawing
    .backgroundColor("rgba(0,0,0,0)")
    .showNavInfo(false)
    .enableNodeDrag(false)
    // The library would read a label as HTML.
    .nodeLabel(() => "")
    .linkLabel(() => "")
    .nodeOpacity(1)
    .linkOpacity(1)
    .onEngineStop(() => {
      const count = drawing.graphData().nodes.length;
      if (!hasFitted && count > FEW) drawing.zoomToFit(400, 10);
      else if (!hasFitted) drawing.cameraPosition({ z: FOCUS_DISTANCE }, undefined, 400);
      [isLaying, hasFitted] = [false, hasFitted || count > 0];
      wake();
    });
  drawing.d3Force("charge")?.distanceMax(150);
  const sizing = new ResizeObserver(() => {
    drawing.width(element.clientWidth).height(element.clientHeight);
    wake();
  });
  sizing.observe(element);
  for (const event of ["pointermove", "pointerdown", "wheel"])
    element.addEventListener(event, wake);
  return {
    drawing,
    wake,
    /** Nodes that were here before keep their places. */
    lay(nodes: Node[], edges: Edge[]) {
      const before = new Map(drawing.graphData().nodes.map(({ id, x, y, z }) => [id, { x, y, z }]));
      const isLarge = nodes.length > MANY;
      isLaying = true;
      drawing
        .nodeResolution(isLarge ? 4 : 10)
        .warmupTicks(isLarge ? 0 : 100)
        .cooldownTicks(isLarge ? 60 : 20)
        .graphData({
          nodes: nodes.map((node) => ({ ...node, ...before.get(node.id) })),
          links: edges.map((edge) => ({ source: edge.from, target: edge.to, key: keyOf(edge) })),
        });
      wake();
    },
    focus(id: string | null) {
      const dot = drawing.graphData().nodes.find((node) => node.id === id);
      if (!dot) return;
      const { x = 0, y = 0, z = 0 } = dot;
      drawing.cameraPosition({ x, y, z: z + FOCUS_DISTANCE }, { x, y, z }, 600);
      hasFitted = true;
      wake();
    },
    remove() {
      clearTimeout(timer);
      sizing.disconnect();
      drawing._destructor();
      drawing.renderer().forceContextLoss();
    },
  };
}
