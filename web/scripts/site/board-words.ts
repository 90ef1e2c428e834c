// Pieces, points and moves in words, for tooltips and screen readers.

import {
  type Color,
  type Move,
  origin,
  type Piece,
  type Placement,
  rankOf,
  type Square,
  target,
} from "../board/position.ts";
import { t } from "./i18n.ts";
import { preference } from "./preferences.ts";

export function sideName(color: Color): string {
  return t(`rules.side.${color}`);
}

export function pieceName(piece: Piece): string {
  return t(`rules.piece.${piece.color}.${piece.kind}`);
}

function firstRank(): number {
  return preference("notation") === "algebraic" ? 1 : 0;
}

/** Whether the board's edges show coordinates, rather than each side's numbers for the files. */
export function showsCoordinates(): boolean {
  return ["iccs", "winboard", "algebraic"].includes(preference("notation"));
}

/** A point's coordinates, as the player would type them. */
export function squareName(square: Square): string {
  return `${square[0]}${rankOf(square) + firstRank()}`;
}

/** Names the two points of a move, for a message's placeholders. */
export function moveEnds(move: Move): { From: string; To: string } {
  return { From: squareName(origin(move)), To: squareName(target(move)) };
}

/** A move's coordinates, as the player would type them. */
export function moveName(move: Move): string {
  return squareName(origin(move)) + squareName(target(move));
}

/** Finds the points that a text names. */
export function squaresIn(text: string): Square[] {
  const names = new Set(text.match(/\b[a-i](10|\d)\b/g));
  const squares = [...names].map((name) => `${name[0]}${Number(name.slice(1)) - firstRank()}`);
  return squares.filter((square) => square.length === 2);
}

export function describeSquare(square: Square, piece: Piece | undefined): string {
  return t("board.point", {
    Point: squareName(square),
    Piece: piece ? pieceName(piece) : t("board.empty"),
  });
}

/** Describes a move, given the placement before it. */
export function describeMove(before: Placement, move: Move): string {
  const piece = before.get(origin(move));
  const victim = before.get(target(move));
  const values = { Piece: piece ? pieceName(piece) : "", ...moveEnds(move) };
  return victim
    ? t("board.capture", { ...values, Victim: pieceName(victim) })
    : t("board.move", values);
}
