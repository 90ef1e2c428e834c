// Everything drawn under or over the discs: halos, destinations, marks and arrows.

import { svg } from "./elements.ts";
import { distance, pointOf } from "./geometry.ts";
import type { BoardWords } from "./host.ts";
import { type Color, origin, type Square, target } from "./position.ts";
import type { Arrow, BoardState, Mark, Tone } from "./state.ts";

const ringOutline = "M0-51a51 51 0 1 0 .01 0z";

const markOutlines: Record<Mark["shape"], string> = {
  ring: ringOutline,
  obstacle: ringOutline,
  name: "M-20-62h40a20 20 0 0 1 0 40h-40a20 20 0 0 1 0-40z",
  dot: "M0-14a14 14 0 1 0 .01 0z",
  cross: "M-22-22 22 22M22-22-22 22",
  star: "M0-32 9-11 32-9 14 6 20 28 0 16-20 28-14 6-32-9-9-11z",
  alert: "M33-51a18 18 0 1 0 .01 0zM33-42v10M33-24v.5",
};

const usualTones: Partial<Record<Mark["shape"], Tone>> = {
  ring: "green",
  dot: "green",
  cross: "red",
  star: "gold",
  alert: "red",
};

// Translucent discs on top of one another make a glow, with no gradient to define.
const glowRadii = [51, 55, 59, 63, 67, 71];

const cursorCorners = "M-50-26v-24h24M26-50h24v24M50 26v24h-24M-26 50h-24v-24";

function at(square: Square, below: Color, name: string, ...parts: SVGElement[]): SVGGElement {
  const { x, y } = pointOf(square, below);
  const attributes = { class: name, transform: `translate(${x} ${y})`, "data-point": square };
  return svg("g", attributes, ...parts);
}

function circle(radius: number): SVGCircleElement {
  return svg("circle", { r: radius });
}

/** The halos of the last move, the selection, a premove and check. */
export function shapesBelow(state: BoardState): SVGElement[] {
  const { orientation, lastMove, check } = state.config;
  const halo = (square: Square, name: string) => at(square, orientation, name, circle(56));
  const shapes: SVGElement[] = [];
  if (lastMove) {
    shapes.push(halo(origin(lastMove), "last-move from"), halo(target(lastMove), "last-move"));
  }
  if (state.premove) {
    shapes.push(halo(origin(state.premove), "premove"), halo(target(state.premove), "premove"));
  }
  for (const [square, piece] of state.placement) {
    if (check && piece.kind === "general" && piece.color === state.turn) {
      shapes.push(at(square, orientation, "check", ...glowRadii.map(circle)));
    }
  }
  if (state.selected) {
    shapes.push(halo(state.selected, "selection"));
  }
  if (state.hovered) {
    shapes.push(halo(state.hovered, "hovered"));
  }
  return shapes;
}

/** Destinations, arrows, marks and the keyboard's cursor. */
export function shapesAbove(state: BoardState, words: BoardWords): SVGElement[] {
  const { orientation, arrows, marks } = state.config;
  const allArrows = state.sketch ? [...arrows, state.sketch] : arrows;
  const shapes = [
    ...destinations(state),
    ...allArrows.map((each) => arrow(each, orientation)),
    ...marks.map((each) => mark(each, state, words)),
  ];
  if (state.cursor) {
    shapes.push(at(state.cursor, orientation, "cursor", svg("path", { d: cursorCorners })));
  }
  return shapes;
}

function destinations(state: BoardState): SVGElement[] {
  const from = state.selected;
  if (!from) {
    return [];
  }
  return state.destinations(from).map((to) => {
    const occupied = state.placement.has(to);
    const shape = at(to, state.config.orientation, "destination", circle(occupied ? 50 : 14));
    shape.classList.toggle("capture", occupied);
    shape.classList.toggle("queued", state.waiting);
    shape.classList.toggle("risky", state.config.risky.includes(from + to));
    return shape;
  });
}

function mark({ square, shape, tone }: Mark, state: BoardState, words: BoardWords): SVGElement {
  const outline = markOutlines[shape];
  // A pale casing keeps the mark visible on ivory, ebony and wood alike.
  const casing = svg("path", { class: "casing", d: outline });
  const ink = svg("path", { class: "ink", d: outline });
  const classes = `mark ${shape} ${tone ?? usualTones[shape] ?? ""}`;
  const element = at(square, state.config.orientation, classes, casing, ink);
  if (shape === "name") {
    element.append(svg("text", { y: -31 }, words.squareName(square)));
  }
  element.classList.toggle("on-piece", state.placement.has(square));
  return element;
}

function arrow({ move, tone = "green", faint }: Arrow, below: Color): SVGElement {
  const from = pointOf(origin(move), below);
  const to = pointOf(target(move), below);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const tail = 26;
  const tip = distance(from, to) - 8;
  const neck = tip - 40;
  const shaft = faint ? 6 : 9;
  const head = shaft + 17;
  return svg("path", {
    class: `arrow ${tone}${faint ? " faint" : ""}`,
    "data-move": move,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    d: `M${tail} ${-shaft}H${neck}V${-head}L${tip} 0 ${neck} ${head}V${shaft}H${tail}z`,
  });
}
