// Pieces, points and moves in words, for tooltips and screen readers.

import { t } from "../site/i18n.ts";
import { preference } from "../site/preferences.ts";
import {
  type Color,
  type Move,
  origin,
  type Piece,
  type Placement,
  rankOf,
  type Square,
  target,
} from "./position.ts";

export function sideName(color: Color): string {
  return t(`rules.side.${color}`);
}

export function pieceName(piece: Piece): string {
  return t(`rules.piece.${piece.color}.${piece.kind}`);
}

/** Names a point as the board's labels do: algebraic notation counts ranks from 1. */
export function squareName(square: Square): string {
  return preference("notation") === "algebraic" ? `${square[0]}${rankOf(square) + 1}` : square;
}

export function describeSquare(placement: Placement, square: Square): string {
  const piece = placement.get(square);
  return t("board.point", {
    Point: squareName(square),
    Piece: piece ? pieceName(piece) : t("board.empty"),
  });
}

/** Describes a move, given the placement before it. */
export function describeMove(before: Placement, move: Move): string {
  const piece = before.get(origin(move));
  const victim = before.get(target(move));
  const values = {
    Piece: piece ? pieceName(piece) : "",
    From: squareName(origin(move)),
    To: squareName(target(move)),
  };
  return victim
    ? t("board.capture", { ...values, Victim: pieceName(victim) })
    : t("board.move", values);
}

export function describePlacement(placement: Placement): string {
  return [...placement.keys()].map((square) => describeSquare(placement, square)).join("; ");
}
