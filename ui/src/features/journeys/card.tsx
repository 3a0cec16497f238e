/** A journey as a picture to share: its title, stages, energy and covers. */

import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { Journey } from "@/backend";
import { type Art, artOf, coverUrl, Placeholder } from "@/design";
import { seedOf } from "@/design/artwork";
import { facts, length, trackCount } from "@/i18n/format";
import {
  actualLine,
  coverRow,
  type Point,
  plannedLine,
  smoothPath,
  straightPath,
  tracksOf,
  zoomTo,
} from "./geometry";
import { t } from "./strings";

const [WIDTH, HEIGHT, MARGIN] = [1600, 900, 96];
const INNER = WIDTH - 2 * MARGIN;
const CHART = { top: 380, bottom: 680 };

type Pen = CanvasRenderingContext2D;

/** The bytes of a PNG, in the colours of the window's theme. */
export async function drawCard(journey: Journey): Promise<number[]> {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("the window cannot draw pictures");
  pen.fillStyle = token("page");
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.translate(MARGIN, 0);
  drawWords(pen, journey);
  drawEnergy(pen, journey);
  await drawCovers(pen, journey);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("the window cannot draw pictures");
  return [...new Uint8Array(await png.arrayBuffer())];
}

function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function drawWords(pen: Pen, journey: Journey) {
  const write = (text: string, font: string, colour: string, { x, y }: Point, room = INNER) => {
    pen.font = `${font} ${token("font")}`;
    pen.fillStyle = token(colour);
    let letters = [...text];
    while (letters.length > 1 && pen.measureText(letters.join("")).width > room) {
      letters = [...letters.slice(0, -2), "…"];
    }
    pen.fillText(letters.join(""), x, y);
  };
  const size = facts(length(journey.duration_s), trackCount(tracksOf(journey).length));
  write(facts("Segue", t("journey")), "600 26px", "accent", { x: 0, y: 116 });
  write(journey.title, "640 64px", "text", { x: 0, y: 196 });
  write(size, "400 28px", "muted", { x: 0, y: 248 });
  for (const stage of journey.stages.filter(({ tracks }) => tracks.length > 0)) {
    const x = (stage.start_s / journey.duration_s) * INNER;
    const room = (stage.duration_s / journey.duration_s) * INNER - 28;
    pen.fillStyle = token("line");
    pen.fillRect(x, CHART.top - 64, 2, CHART.bottom - CHART.top + 64);
    write(stage.name, "600 26px", "text", { x: x + 16, y: CHART.top - 38 }, room);
    write(length(stage.duration_s), "400 22px", "muted", { x: x + 16, y: CHART.top - 6 }, room);
  }
}

function drawEnergy(pen: Pen, journey: Journey) {
  const [planned, actual] = [plannedLine(journey.curve), actualLine(journey)];
  const height = zoomTo([...planned, ...actual]);
  const place = ({ x, y }: Point) => ({
    x: x * INNER,
    y: CHART.bottom - height(y) * (CHART.bottom - CHART.top),
  });
  const line = smoothPath(actual.map(place));
  const wash = pen.createLinearGradient(0, CHART.top, 0, CHART.bottom);
  wash.addColorStop(0, `${token("accent")}66`);
  wash.addColorStop(1, `${token("accent")}05`);
  pen.fillStyle = wash;
  pen.fill(new Path2D(`${line}V${CHART.bottom}H0Z`));
  Object.assign(pen, { strokeStyle: token("accent"), lineWidth: 5, lineCap: "round" });
  pen.stroke(new Path2D(line));
  Object.assign(pen, { strokeStyle: token("muted"), lineWidth: 2.5 });
  pen.setLineDash([1, 9]);
  pen.stroke(new Path2D(straightPath(planned.map(place))));
}

async function drawCovers(pen: Pen, journey: Journey) {
  const { size, covers } = coverRow(journey, INNER, 112);
  const top = CHART.bottom + 24;
  for (const { track, left } of covers) {
    const picture = await sleeve(artOf(track));
    const scale = size / Math.max(picture.width, picture.height);
    const [wide, high] = [picture.width * scale, picture.height * scale];
    pen.save();
    pen.beginPath();
    pen.roundRect(left, top, size, size, 8);
    pen.clip();
    pen.drawImage(picture, left + (size - wide) / 2, top + (size - high) / 2, wide, high);
    pen.restore();
  }
}

function sleeve(art: Art): Promise<HTMLImageElement> {
  return load(coverUrl(art, "large") ?? "").catch(() => {
    const holder = document.createElement("div");
    const root = createRoot(holder);
    flushSync(() => root.render(<Placeholder seed={seedOf(art)} />));
    const drawing = holder.children[0] ?? holder;
    for (const side of ["width", "height"]) drawing.setAttribute(side, "224");
    const svg = new XMLSerializer().serializeToString(drawing);
    root.unmount();
    return load(`data:image/svg+xml,${encodeURIComponent(svg)}`);
  });
}

async function load(src: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src });
  await image.decode();
  return image;
}
