/** Lays the graph out in three dimensions, and moves the camera over it. */

import ForceGraph3D, { type ForceGraph3DInstance } from "3d-force-graph";
import type { Edge, Node } from "@/backend";
import { Crowd, type Dot, standIn } from "./crowd";

type Line = { source: Dot; target: Dot; key: string };
export type Stage = ReturnType<typeof mount>;
/** A recall's path. The rest is dimmed. */
export type Lit = { nodes: string[]; edges: Edge[] };

/** Past this many nodes, spheres are coarser and the layout is watched, not waited for. */
const MANY = 500;
/** Fitted to the frame, this many or fewer would be huge. */
const FEW = 4;
const DRAW_FOR_MS = 1500;
const FOCUS_DISTANCE = 160;

const keyOf = ({ from, to, type }: Edge) => JSON.stringify([from, to, type]);

/** It draws only while something moves, so a graph at rest costs nothing. */
export function mount(
  element: HTMLElement,
  hover: (node: Node | null) => void,
  choose: (id: string | null) => void,
) {
  const drawing = new ForceGraph3D(element, {
    controlType: "orbit",
  }) as unknown as ForceGraph3DInstance<Dot, Line>;
  const crowd = new Crowd();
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
    // The crowd draws everything but the edges that are lit.
    .nodeThreeObject(standIn)
    .linkVisibility(false)
    .linkWidth(2)
    .linkOpacity(1)
    .onNodeHover(hover)
    .onNodeClick(({ id }) => choose(id))
    .onBackgroundClick(() => choose(null))
    .onEngineTick(() => crowd.place())
    .onEngineStop(() => {
      const count = drawing.graphData().nodes.length;
      if (!hasFitted && count > FEW) drawing.zoomToFit(400, 10);
      else if (!hasFitted) drawing.cameraPosition({ z: FOCUS_DISTANCE }, undefined, 400);
      [isLaying, hasFitted] = [false, hasFitted || count > 0];
      wake();
    });
  drawing.scene().add(crowd.group);
  drawing.d3Force("charge")?.distanceMax(150);
  const sizing = new ResizeObserver(() => {
    drawing.width(element.clientWidth).height(element.clientHeight);
    wake();
  });
  sizing.observe(element);
  for (const event of ["pointermove", "pointerdown", "wheel"])
    element.addEventListener(event, wake);
  return {
    /** Nodes that were here before keep their places. */
    lay(nodes: Node[], edges: Edge[]) {
      const before = new Map(drawing.graphData().nodes.map(({ id, x, y, z }) => [id, { x, y, z }]));
      const dots = nodes.map((node): Dot => ({ ...node, ...before.get(node.id) }));
      const byId = new Map(dots.map((dot) => [dot.id, dot]));
      const lines = edges.flatMap((edge) => {
        const [source, target] = [byId.get(edge.from), byId.get(edge.to)];
        return source && target ? [{ source, target, key: keyOf(edge) }] : [];
      });
      const isLarge = nodes.length > MANY;
      isLaying = true;
      crowd.fill(dots, lines, isLarge ? 5 : 10);
      drawing
        .warmupTicks(isLarge ? 0 : 100)
        .cooldownTicks(isLarge ? 60 : 20)
        .graphData({ nodes: dots, links: lines });
      wake();
    },
    light(lit: Lit | null, chosen: string | null) {
      const edges = new Set(lit?.edges.map(keyOf));
      const accent = getComputedStyle(document.body).getPropertyValue("--accent");
      crowd.light(lit && new Set(lit.nodes), chosen);
      drawing.linkColor(() => accent).linkVisibility(({ key }) => edges.has(key));
      wake();
    },
    frame(nodes: string[]) {
      const ids = new Set(nodes);
      if (ids.size > 1) drawing.zoomToFit(600, 20, ({ id }) => ids.has(id));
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
