// Mouse, pen and touch. Tap-tap and drag are one gesture until the pointer has travelled.

import { svg } from "./elements.ts";
import { distance, type Point, pointerPoint } from "./geometry.ts";
import { translation } from "./piece-layer.ts";
import type { Piece, Square } from "./position.ts";
import type { BoardState } from "./state.ts";
import type { BoardView } from "./view.ts";

const dragThresholdPixels = 3;

interface Gesture {
  pointerId: number;
  piece: Piece;
  /** Null for a piece brought from outside the board. */
  from: Square | null;
  wasSelected: boolean;
  start: Point;
  /** The copy that follows the pointer, once the drag has begun. */
  carried?: SVGGElement;
  listening: AbortController;
}

export class PointerInput {
  readonly #state: BoardState;
  readonly #view: BoardView;
  #gesture: Gesture | undefined;
  /** Whether the latest press picked up a piece or put one down. */
  #pressActed = false;

  constructor(state: BoardState, view: BoardView) {
    this.#state = state;
    this.#view = view;
    const { drawing } = view;
    drawing.addEventListener("pointerdown", (event) => this.#press(event));
    // Clicks leave the focus alone, so that the arrow keys go on stepping through the moves.
    drawing.addEventListener("mousedown", (event) => event.preventDefault());
    drawing.addEventListener("contextmenu", (event) => event.preventDefault());
    // Only a touch that plays no part may scroll the page, or go on to click what is then under it.
    const holdPage = (event: TouchEvent) => this.#pressActed && event.preventDefault();
    drawing.addEventListener("touchstart", holdPage, { passive: false });
    drawing.addEventListener("pointermove", (event) => {
      const square = view.squareAt(event);
      drawing.classList.toggle("grabbable", square !== null && state.canPick(square));
    });
  }

  /** Follows the pointer with a piece until it is released. */
  carry(piece: Piece, from: Square | null, event: PointerEvent, wasSelected = false): void {
    this.#finish();
    const listening = new AbortController();
    const start = { x: event.clientX, y: event.clientY };
    const gesture = { pointerId: event.pointerId, piece, from, wasSelected, start, listening };
    this.#gesture = gesture;

    const follow = (type: "pointermove" | "pointerup", act: (event: PointerEvent) => void) => {
      const ownPointer = (each: PointerEvent) => each.pointerId === gesture.pointerId && act(each);
      document.addEventListener(type, ownPointer, { signal: listening.signal });
    };
    follow("pointermove", (each) => this.#drag(gesture, each));
    follow("pointerup", (each) => this.#release(gesture, each));
    document.addEventListener("pointercancel", () => this.#finish(), { signal: listening.signal });
  }

  /** Ends a drag whose piece is no longer in hand, as when it has just been captured. */
  dropIfLost(): void {
    if (this.#gesture?.from && this.#gesture.from !== this.#state.selected) {
      this.#finish();
    }
  }

  #press(event: PointerEvent): void {
    const state = this.#state;
    const square = this.#view.squareAt(event);
    if (!event.isPrimary) {
      return;
    }
    this.#pressActed = square !== null && (state.selected !== null || state.canPick(square));
    if (event.button !== 0 || !square) {
      state.cancel();
      return;
    }
    const wasSelected = state.selected === square;
    state.press(square);
    const piece = state.placement.get(square);
    if (piece && state.selected === square) {
      this.carry(piece, square, event, wasSelected);
    }
  }

  #drag(gesture: Gesture, event: PointerEvent): void {
    if (!gesture.carried) {
      if (distance(gesture.start, { x: event.clientX, y: event.clientY }) < dragThresholdPixels) {
        return;
      }
      const face = this.#view.pieces.face(gesture.piece);
      gesture.carried = svg("g", { class: "board-piece carried" }, face);
      this.#view.drawing.append(gesture.carried);
      this.#view.pieces.ghost(gesture.from);
    }
    gesture.carried.style.transform = translation(pointerPoint(this.#view.drawing, event));

    const square = this.#view.squareAt(event);
    if (square !== this.#state.hovered) {
      this.#state.hovered = square;
      this.#state.redraw();
    }
  }

  #release({ piece, from, carried, wasSelected }: Gesture, event: PointerEvent): void {
    const state = this.#state;
    const to = this.#view.squareAt(event);
    this.#finish();
    if (!from) {
      if (to) {
        state.place(to, piece);
      }
      return;
    }
    if (!carried || to === from) {
      state.select(wasSelected ? null : from);
      return;
    }

    this.#view.pieces.drop(from, pointerPoint(this.#view.drawing, event));
    if (to) {
      state.attempt(from + to);
    } else if (state.config.movable === "free") {
      state.place(from);
    } else {
      state.select(null);
    }
  }

  #finish(): void {
    const gesture = this.#gesture;
    if (!gesture) {
      return;
    }
    this.#gesture = undefined;
    gesture.listening.abort();
    gesture.carried?.remove();
    this.#view.pieces.ghost(null);
    this.#state.hovered = null;
    this.#state.redraw();
  }
}
