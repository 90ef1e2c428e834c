// The board's drawing: wood, labels, and the layers above them.

import { setHref, svg } from "./elements.ts";
import { pointerPoint, squareUnder, viewBox } from "./geometry.ts";
import type { BoardHost } from "./host.ts";
import { PieceLayer } from "./piece-layer.ts";
import type { Color, Square } from "./position.ts";
import { shapesAbove, shapesBelow } from "./shapes.ts";
import type { BoardState } from "./state.ts";

export class BoardView {
  readonly pieces: PieceLayer;
  /** The wood has a drawing of its own, so that a moving piece does not repaint its grain. */
  readonly backdrop: SVGSVGElement;
  readonly drawing: SVGSVGElement;
  readonly #host: BoardHost;
  readonly #wood = svg("use");
  readonly #labels = svg("use", { class: "board-labels" });
  readonly #below = svg("g");
  readonly #above = svg("g");
  #orientation: Color = "red";

  constructor(host: BoardHost) {
    this.#host = host;
    this.pieces = new PieceLayer(host.art);
    const frame = { viewBox, "aria-hidden": "true" };
    this.backdrop = svg("svg", { ...frame, class: "board-backdrop" }, this.#wood, this.#labels);
    this.drawing = svg("svg", frame, this.#below, this.pieces.element, this.#above);
  }

  draw(state: BoardState): void {
    const { art, words } = this.#host;
    this.#orientation = state.config.orientation;
    setHref(this.#wood, art.wood());
    setHref(this.#labels, art.labels(this.#orientation));
    replaceChanged(this.#below, shapesBelow(state));
    this.pieces.draw(state.placement, this.#orientation, state.selected);
    replaceChanged(this.#above, shapesAbove(state, words));
  }

  /** Returns the point under a pointer, or null off the board. */
  squareAt(event: MouseEvent): Square | null {
    return squareUnder(pointerPoint(this.drawing, event), this.#orientation);
  }
}

function replaceChanged(layer: SVGGElement, shapes: SVGElement[]): void {
  const same =
    shapes.length === layer.childElementCount &&
    shapes.every((shape, index) => shape.isEqualNode(layer.children.item(index)));
  if (!same) {
    layer.replaceChildren(...shapes);
  }
}
