// Where points lie in the drawing. The units are those of internal/artwork.

import { type Color, fileOf, files, rankOf, ranks, type Square, squareAt } from "./position.ts";

export interface Point {
  x: number;
  y: number;
}

export const pitch = 100;
export const viewBox = "-30 -50 960 1100";

export function pointOf(square: Square, below: Color): Point {
  const column = below === "red" ? fileOf(square) : files - 1 - fileOf(square);
  const row = below === "red" ? ranks - 1 - rankOf(square) : rankOf(square);
  return { x: (column + 0.5) * pitch, y: (row + 0.5) * pitch };
}

/** Returns the square whose cell holds the point, or null off the board. */
export function squareUnder(point: Point, below: Color): Square | null {
  const column = Math.floor(point.x / pitch);
  const row = Math.floor(point.y / pitch);
  return below === "red" ? squareAt(column, ranks - 1 - row) : squareAt(files - 1 - column, row);
}

/** Returns where a pointer is, in the drawing's units. */
export function pointerPoint(drawing: SVGSVGElement, event: MouseEvent): Point {
  const toDrawing = drawing.getScreenCTM()?.inverse();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing);
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
