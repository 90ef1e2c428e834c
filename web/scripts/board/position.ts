// Pieces on points, and FEN. Nothing here knows what is legal: that is the server's business.

export type Color = "red" | "black";
export type Kind = "general" | "advisor" | "elephant" | "horse" | "chariot" | "cannon" | "soldier";

export interface Piece {
  readonly color: Color;
  readonly kind: Kind;
}

/** A point in ICCS, from "a0" to "i9". */
export type Square = string;

/** A move in ICCS, such as "h2e2". */
export type Move = string;

export type Placement = ReadonlyMap<Square, Piece>;

export const files = 9;
export const ranks = 10;
export const startFEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

const fileLetters = "abcdefghi";

const letterOfKind: Record<Kind, string> = {
  general: "k",
  chariot: "r",
  cannon: "c",
  horse: "n",
  elephant: "b",
  advisor: "a",
  soldier: "p",
};

/** Every kind, the most valuable first. */
export const kinds = Object.keys(letterOfKind) as Kind[];

export function opposite(color: Color): Color {
  return color === "red" ? "black" : "red";
}

/** Returns the point at a file and rank counted from 0, or null off the board. */
export function squareAt(file: number, rank: number): Square | null {
  const onBoard = file >= 0 && file < files && rank >= 0 && rank < ranks;
  return onBoard ? `${fileLetters[file]}${rank}` : null;
}

export function fileOf(square: Square): number {
  return fileLetters.indexOf(square.charAt(0));
}

export function rankOf(square: Square): number {
  return Number(square.charAt(1));
}

export function origin(move: Move): Square {
  return move.slice(0, 2);
}

export function target(move: Move): Square {
  return move.slice(2, 4);
}

export function samePiece(a: Piece | undefined, b: Piece | undefined): boolean {
  return a?.color === b?.color && a?.kind === b?.kind;
}

/** Reads the pieces of a FEN as the server writes it. */
export function readPlacement(fen: string): Placement {
  const placement = new Map<Square, Piece>();
  const rows = fen.split(" ", 1).join().split("/");
  for (const [index, row] of rows.entries()) {
    let file = 0;
    for (const letter of row) {
      const kind = kinds.find((each) => letterOfKind[each] === letter.toLowerCase());
      const square = squareAt(file, ranks - 1 - index);
      if (kind && square) {
        placement.set(square, { color: letter === letterOfKind[kind] ? "black" : "red", kind });
      }
      file += kind ? 1 : Number(letter);
    }
  }
  return placement;
}

export function readTurn(fen: string): Color {
  return fen.split(" ")[1] === "b" ? "black" : "red";
}

export function writeFEN(placement: Placement, turn: Color): string {
  const rows: string[] = [];
  for (let rank = ranks - 1; rank >= 0; rank--) {
    const row = [...fileLetters].map((file) => letterOf(placement.get(`${file}${rank}`))).join("");
    rows.push(row.replace(/1+/g, (gap) => String(gap.length)));
  }
  return `${rows.join("/")} ${turn === "red" ? "w" : "b"} - - 0 1`;
}

function letterOf(piece: Piece | undefined): string {
  if (!piece) {
    return "1";
  }
  const letter = letterOfKind[piece.kind];
  return piece.color === "red" ? letter.toUpperCase() : letter;
}

/** Returns the placement with a piece put on a point, or the point emptied. */
export function withPiece(placement: Placement, square: Square, piece?: Piece): Placement {
  const next = new Map(placement);
  if (piece) {
    next.set(square, piece);
  } else {
    next.delete(square);
  }
  return next;
}

/** Returns the placement after a move, which is taken on trust. */
export function withMove(placement: Placement, move: Move): Placement {
  const piece = placement.get(origin(move));
  return withPiece(withPiece(placement, origin(move)), target(move), piece);
}

/** Returns the FEN after a move, without its counters. */
export function fenAfter(fen: string, move: Move): string {
  return writeFEN(withMove(readPlacement(fen), move), opposite(readTurn(fen)));
}
