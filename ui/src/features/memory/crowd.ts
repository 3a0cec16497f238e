/** Draws all nodes and edges in three calls. The graph library would make one call for each. */

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  SphereGeometry,
} from "three";
import type { Node } from "@/backend";
import { COLOURS } from "./colours";

export type Dot = Node & { x?: number; y?: number; z?: number };
type Pair = { source: Dot; target: Dot };

const RADIUS = 4;
const [LIT_SCALE, CHOSEN_SCALE] = [1.6, 2];
const GREY = { color: "grey", transparent: true, depthWrite: false };
const BALL = new SphereGeometry(RADIUS, 6, 6);
const SOLID = new MeshLambertMaterial();
const FAINT = new MeshLambertMaterial({ ...GREY, opacity: 0.14 });

/** Never drawn. The library finds the node under the pointer by it, and fits the camera to it. */
export function standIn() {
  return Object.assign(new Mesh(BALL), { visible: false });
}

export class Crowd {
  readonly group = new Group();
  private dots: Dot[] = [];
  private pairs: Pair[] = [];
  private lit: Set<string> | null = null;
  private chosen: string | null = null;
  private bright = new InstancedMesh(BALL, SOLID, 0);
  private dim = new InstancedMesh(BALL, FAINT, 0);
  private readonly lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial(GREY));

  fill(dots: Dot[], pairs: Pair[], segments: number) {
    for (const old of [this.bright, this.bright.geometry, this.dim, this.lines.geometry])
      old.dispose();
    const ball = new SphereGeometry(RADIUS, segments, segments);
    const ends = new BufferAttribute(new Float32Array(6 * pairs.length), 3);
    [this.dots, this.pairs] = [dots, pairs];
    this.bright = new InstancedMesh(ball, SOLID, dots.length);
    this.dim = new InstancedMesh(ball, FAINT, dots.length);
    this.lines.geometry = new BufferGeometry().setAttribute("position", ends);
    this.group.clear().add(this.bright, this.dim, this.lines);
    // Their bounds would have to be measured again after every step of the layout.
    for (const part of this.group.children) part.frustumCulled = false;
    this.place();
  }

  light(lit: Set<string> | null, chosen: string | null) {
    [this.lit, this.chosen] = [lit, chosen];
    this.lines.material.opacity = lit ? 0.12 : 0.5;
    this.place();
  }

  /** Moves everything to where the layout has its nodes now. */
  place() {
    const { bright, dim, lit, chosen } = this;
    const [matrix, colour] = [new Matrix4(), new Color()];
    [bright.count, dim.count] = [0, 0];
    for (const { id, type, deprecated, x = 0, y = 0, z = 0 } of this.dots) {
      const isBright = id === chosen || (lit ? lit.has(id) : !deprecated);
      const scale = id === chosen ? CHOSEN_SCALE : lit?.has(id) ? LIT_SCALE : 1;
      const mesh = isBright ? bright : dim;
      if (isBright) bright.setColorAt(bright.count, colour.set(COLOURS[type]));
      mesh.setMatrixAt(mesh.count++, matrix.makeScale(scale, scale, scale).setPosition(x, y, z));
    }
    const ends = this.lines.geometry.attributes.position;
    const dots = this.pairs.flatMap(({ source, target }) => [source, target]);
    for (const [at, { x = 0, y = 0, z = 0 }] of dots.entries()) ends?.setXYZ(at, x, y, z);
    for (const changed of [bright.instanceMatrix, bright.instanceColor, dim.instanceMatrix, ends])
      if (changed) changed.needsUpdate = true;
  }
}
