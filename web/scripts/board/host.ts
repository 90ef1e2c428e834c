// All that a board needs from the page around it. The board imports nothing from outside its folder.

import type { Color, Piece, Square } from "./position.ts";

export interface BoardHost {
  art: BoardArt;
  words: BoardWords;
  /** Has screen readers say the text. */
  announce(text: string): void;
  /** Calls the listener whenever the art or the names of points change, until the signal aborts. */
  onRestyle(listener: () => void, signal: AbortSignal): void;
}

/** Addresses for SVG `use` elements, in the units of geometry.ts. */
export interface BoardArt {
  /** A piece centred on the origin. */
  piece(piece: Piece): string;
  wood(): string;
  /** The labels of the files and ranks, with a side below. */
  labels(below: Color): string;
}

export interface BoardWords {
  /** What screen readers call a board. */
  label: string;
  /** How to play by keyboard. */
  keys: string;
  premoveQueued: string;
  /** Said of a piece that is picked up and has no move. */
  stuck: string;
  /** Said of a piece that is picked up. */
  selected(destinations: Square[]): string;
  pieceName(piece: Piece): string;
  squareName(square: Square): string;
  /** A point and what stands on it. */
  describeSquare(square: Square, piece: Piece | undefined): string;
}
