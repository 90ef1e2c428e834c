// The discs. Drawing compares the placement with what is there, and slides or fades the rest.

import { setHref, svg } from "./elements.ts";
import { distance, type Point, pointOf } from "./geometry.ts";
import type { BoardArt } from "./host.ts";
import { type Color, type Piece, type Placement, type Square, samePiece } from "./position.ts";

const motion: KeyframeAnimationOptions = { duration: 200, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

interface Disc {
  piece: Piece;
  point: Point;
  element: SVGGElement;
  face: SVGUseElement;
}

export function translation(point: Point): string {
  return `translate(${point.x}px, ${point.y}px)`;
}

export class PieceLayer {
  readonly element = svg("g", { class: "board-pieces" });
  readonly #art: BoardArt;
  #discs = new Map<Square, Disc>();

  constructor(art: BoardArt) {
    this.#art = art;
  }

  draw(placement: Placement, below: Color, selected: Square | null): void {
    const animated = this.#discs.size > 0 && !reducedMotion.matches;
    const next = new Map<Square, Disc>();
    const spare = new Set<Disc>();
    for (const [square, disc] of this.#discs) {
      if (samePiece(placement.get(square), disc.piece)) {
        next.set(square, disc);
      } else {
        spare.add(disc);
      }
    }

    for (const [square, piece] of placement) {
      const point = pointOf(square, below);
      const disc = next.get(square) ?? takeNearest(spare, piece, point) ?? this.#add(piece, point);
      next.set(square, disc);
      setHref(disc.face, this.#art.piece(piece));
      disc.element.dataset.square = square;
      disc.element.classList.toggle("selected", square === selected);
      this.#slide(disc, point, animated);
    }
    for (const disc of spare) {
      remove(disc, animated);
    }
    this.#discs = next;
  }

  /** Draws a piece centred on the origin. */
  face(piece: Piece): SVGUseElement {
    return svg("use", {
      href: this.#art.piece(piece),
      "data-piece": `${piece.color}-${piece.kind}`,
    });
  }

  /** Dims the disc on a point while a copy of it is dragged, or restores all with null. */
  ghost(square: Square | null): void {
    for (const [each, disc] of this.#discs) {
      disc.element.classList.toggle("ghost", each === square);
    }
  }

  /** Puts a disc where it was dropped, so that the next drawing slides it on from there. */
  drop(square: Square, point: Point): void {
    const disc = this.#discs.get(square);
    if (disc) {
      disc.point = point;
      disc.element.style.transform = translation(point);
    }
  }

  #add(piece: Piece, point: Point): Disc {
    const face = this.face(piece);
    const element = svg("g", { class: "board-piece" }, face);
    element.style.transform = translation(point);
    this.element.append(element);
    return { piece, point, element, face };
  }

  #slide(disc: Disc, to: Point, animated: boolean): void {
    if (distance(disc.point, to) === 0) {
      return;
    }
    const transform = [translation(disc.point), translation(to)];
    disc.point = to;
    disc.element.style.transform = translation(to);
    // Last in the layer, it passes over the other discs.
    this.element.append(disc.element);
    if (animated) {
      disc.element.animate({ transform }, motion);
    }
  }
}

function takeNearest(spare: Set<Disc>, piece: Piece, point: Point): Disc | undefined {
  const [nearest] = [...spare]
    .filter((disc) => samePiece(disc.piece, piece))
    .sort((a, b) => distance(a.point, point) - distance(b.point, point));
  if (nearest) {
    spare.delete(nearest);
  }
  return nearest;
}

function remove({ element }: Disc, animated: boolean): void {
  delete element.dataset.square;
  if (animated) {
    const fade = element.animate({ opacity: [1, 0] }, { ...motion, easing: "ease-in" });
    fade.onfinish = () => element.remove();
  } else {
    element.remove();
  }
}
