// What the board shows, and what presses do to it.

import {
  type Color,
  type Move,
  opposite,
  origin,
  type Piece,
  type Placement,
  readPlacement,
  readTurn,
  type Square,
  target,
  withMove,
  withPiece,
  writeFEN,
} from "./position.ts";
import { premoveTargets } from "./premove.ts";

export type Tone = "green" | "red" | "blue" | "gold";

export interface Arrow {
  move: Move;
  tone?: Tone;
  /** Thinner and paler, for a second choice. */
  faint?: boolean;
}

export interface Mark {
  square: Square;
  /** "name" tags the point with its coordinates, for text that mentions it. */
  shape: "ring" | "obstacle" | "cross" | "star" | "dot" | "alert" | "name";
  tone?: Tone;
}

export interface BoardConfig {
  /** The pieces and the side to move. Setting it resets lastMove, check and legal. */
  fen: string;
  /** The side drawn below. */
  orientation: Color;
  lastMove: Move | null;
  /** Whether the side to move is in check. */
  check: boolean;
  /** Whose pieces can be picked up. "both" is whichever side is to move; "free" is an editor. */
  movable: Color | "both" | "free" | "none";
  legal: readonly Move[];
  /** Legal moves whose destinations are drawn as a warning. */
  risky: readonly Move[];
  /** Whether the movable side may queue a move during the other's turn. */
  premoves: boolean;
  arrows: readonly Arrow[];
  marks: readonly Mark[];
}

export interface BoardEvents {
  /** A legal move was made, and is already shown. */
  onMove?: (move: Move, captured: Piece | undefined) => void;
  /** A piece was sent to a point that is not among its destinations. */
  onRefused?: (move: Move) => void;
  onSelect?: (square: Square | null) => void;
  /** A point was pressed. Returning true keeps the board from acting on it. */
  onPress?: (square: Square) => boolean;
  /** Free placement changed the pieces. */
  onChange?: (fen: string) => void;
  /** With this set, the right button draws: a drag gives two points, a click the same twice. */
  onDraw?: (from: Square, to: Square, tone: Tone) => void;
}

export class BoardState {
  config: Omit<BoardConfig, "fen"> = {
    orientation: "red",
    lastMove: null,
    check: false,
    movable: "none",
    legal: [],
    risky: [],
    premoves: false,
    arrows: [],
    marks: [],
  };
  placement: Placement = new Map();
  turn: Color = "red";
  selected: Square | null = null;
  premove: Move | null = null;
  /** The keyboard's cursor. */
  cursor: Square | null = null;
  /** The point under a dragged piece. */
  hovered: Square | null = null;
  /** The arrow being drawn. */
  sketch: Arrow | null = null;

  readonly events: BoardEvents;
  readonly redraw: () => void;

  constructor(events: BoardEvents, redraw: () => void) {
    this.events = events;
    this.redraw = redraw;
  }

  get fen(): string {
    return writeFEN(this.placement, this.turn);
  }

  /** Whether a move made now would be a premove. */
  get waiting(): boolean {
    return this.config.movable === opposite(this.turn);
  }

  configure({ fen, ...changes }: Partial<BoardConfig>): void {
    const held = this.selected ? this.placement.get(this.selected) : undefined;
    if (fen !== undefined) {
      this.placement = readPlacement(fen);
      this.turn = readTurn(fen);
      this.config = { ...this.config, lastMove: null, check: false, legal: [], risky: [] };
    }
    this.config = { ...this.config, ...changes };
    // A piece in hand stays there through the opponent's move, unless it was taken.
    const stillHeld = this.selected && this.placement.get(this.selected)?.kind === held?.kind;
    if (this.selected && !(stillHeld && this.canPick(this.selected))) {
      this.selected = null;
    }
    if (!this.config.premoves || (this.premove && !this.canPick(origin(this.premove)))) {
      this.premove = null;
    }
    this.redraw();
  }

  canPick(square: Square): boolean {
    const { movable, premoves } = this.config;
    const color = this.placement.get(square)?.color;
    if (!color || movable === "none") {
      return false;
    }
    if (movable === "free") {
      return true;
    }
    const side = movable === "both" ? this.turn : movable;
    return color === side && (premoves || !this.waiting);
  }

  destinations(from: Square): Square[] {
    const piece = this.placement.get(from);
    if (piece && this.waiting) {
      return premoveTargets(piece, from);
    }
    return this.config.legal.filter((move) => origin(move) === from).map(target);
  }

  select(square: Square | null): void {
    const changed = square !== this.selected;
    this.selected = square;
    this.redraw();
    if (changed) {
      this.events.onSelect?.(square);
    }
  }

  /** Acts on a tap or key at a point: moves the selected piece there, or picks up what is there. */
  press(square: Square): void {
    if (this.events.onPress?.(square)) {
      return;
    }
    this.premove = null;
    const from = this.selected;
    if (from && from !== square && (this.#reaches(from, square) || !this.canPick(square))) {
      this.attempt(from + square);
    } else {
      this.select(this.canPick(square) ? square : null);
    }
  }

  attempt(move: Move): void {
    const reached = this.#reaches(origin(move), target(move));
    this.select(null);
    if (this.config.movable === "free") {
      this.#edit(withMove(this.placement, move));
    } else if (this.waiting) {
      this.premove = reached ? move : null;
      this.redraw();
    } else if (reached) {
      this.#play(move);
    } else {
      this.events.onRefused?.(move);
    }
  }

  place(square: Square, piece?: Piece): void {
    this.select(null);
    this.#edit(withPiece(this.placement, square, piece));
  }

  /** Plays the queued move if its turn has come and it is legal. */
  playPremove(): boolean {
    const move = this.premove;
    if (!move || this.waiting) {
      return false;
    }
    this.premove = null;
    // A move that loses by repetition deserves a second look, so it is never played blind.
    const playable = this.config.legal.includes(move) && !this.config.risky.includes(move);
    if (playable) {
      this.#play(move);
    } else {
      this.redraw();
    }
    return playable;
  }

  cancel(): void {
    this.premove = null;
    this.select(null);
  }

  #reaches(from: Square, to: Square): boolean {
    return this.config.movable === "free" || this.destinations(from).includes(to);
  }

  #play(move: Move): void {
    const captured = this.placement.get(target(move));
    const fen = writeFEN(withMove(this.placement, move), opposite(this.turn));
    this.configure({ fen, lastMove: move });
    this.events.onMove?.(move, captured);
  }

  #edit(placement: Placement): void {
    this.placement = placement;
    this.redraw();
    this.events.onChange?.(this.fen);
  }
}
