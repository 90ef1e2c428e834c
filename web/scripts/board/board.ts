// The board component. It knows no rules: destinations go in, and moves come out.

import type { BoardHost } from "./host.ts";
import { listenForKeys } from "./keyboard.ts";
import { showNamesOnRest } from "./name-tip.ts";
import { PointerInput } from "./pointer.ts";
import { type Color, type Move, opposite, type Piece, type Square, startFEN } from "./position.ts";
import { listenForSketches } from "./sketch.ts";
import { type BoardConfig, type BoardEvents, BoardState } from "./state.ts";
import { BoardView } from "./view.ts";

export type { Arrow, BoardConfig, Mark, Tone } from "./state.ts";

export interface BoardOptions extends BoardEvents {
  /** A picture that takes no input and no focus. */
  viewOnly?: boolean;
  /** What screen readers call this board. */
  label?: string;
}

export class Board {
  readonly #element: HTMLElement;
  readonly #state: BoardState;
  readonly #view: BoardView;
  readonly #pointer: PointerInput | undefined;
  readonly #lifetime = new AbortController();
  #drawPending = false;

  /** Fills the element, whose width sets the board's size. */
  constructor(
    element: HTMLElement,
    host: BoardHost,
    config: Partial<BoardConfig> = {},
    options: BoardOptions = {},
  ) {
    this.#element = element;
    this.#state = new BoardState(options, () => this.#drawSoon());
    this.#view = new BoardView(host);
    element.classList.add("board");
    element.replaceChildren(this.#view.backdrop, this.#view.drawing);
    element.setAttribute("aria-label", options.label ?? host.words.label);
    element.setAttribute("role", options.viewOnly ? "img" : "application");

    const signal = this.#lifetime.signal;
    if (!options.viewOnly) {
      element.tabIndex = 0;
      element.setAttribute("aria-description", host.words.keys);
      this.#pointer = new PointerInput(this.#state, this.#view);
      listenForKeys(element, this.#state, host, signal);
      showNamesOnRest(element, this.#state, this.#view, host.words);
    }
    if (options.onDraw) {
      listenForSketches(this.#state, this.#view);
    }
    host.onRestyle(() => this.#drawSoon(), signal);
    this.set({ fen: startFEN, ...config });
  }

  /** Changes the given parts of the configuration. Pieces slide to their new points. */
  set(changes: Partial<BoardConfig>): void {
    this.#state.configure(changes);
  }

  /** The pieces and side to move as shown, without counters. */
  get fen(): string {
    return this.#state.fen;
  }

  get orientation(): Color {
    return this.#state.config.orientation;
  }

  flip(): void {
    this.set({ orientation: opposite(this.orientation) });
  }

  /** Picks up the piece on a point, or puts down the one in hand. */
  select(square: Square | null): void {
    this.#state.select(square);
  }

  /** Makes a move as if by hand, with the same events. */
  move(move: Move): void {
    this.#state.attempt(move);
  }

  /** Plays the queued premove if it is now legal, and reports whether it did. */
  playPremove(): boolean {
    return this.#state.playPremove();
  }

  /** Drops the queued premove, and puts down the piece in hand. */
  cancel(): void {
    this.#state.cancel();
  }

  /** Puts a piece on a point, or empties it. For free placement. */
  place(square: Square, piece?: Piece): void {
    this.#state.place(square, piece);
  }

  /** Drags a new piece from a `pointerdown` on a palette, which needs `touch-action: none`. */
  dragNewPiece(piece: Piece, event: PointerEvent): void {
    this.#pointer?.carry(piece, null, event);
  }

  /** Empties the element and stops listening. */
  destroy(): void {
    this.#lifetime.abort();
    this.#element.replaceChildren();
  }

  // One gesture changes the state several times; the pieces should slide only to where it ends.
  #drawSoon(): void {
    if (this.#drawPending) {
      return;
    }
    this.#drawPending = true;
    queueMicrotask(() => {
      this.#pointer?.dropIfLost();
      this.#drawPending = false;
      this.#view.draw(this.#state);
      this.#element.dataset.fen = this.fen;
      this.#element.dataset.orientation = this.orientation;
    });
  }
}
