// Finding the graded moves of a review. A ply here counts the moves played, that one included.

import type { Review, ReviewMove } from "#api";
import { isRedMove } from "../analysis/words.ts";
import type { Color } from "../board/position.ts";
import type { Grade } from "./grades.ts";

export function moverOf(move: ReviewMove): Color {
  return isRedMove(move) ? "red" : "black";
}

/** The plies of the moves with one of the grades, by one side or by both. */
export function faultsOf(review: Review, wanted: Grade[], side?: Color): number[] {
  const matches = (move: ReviewMove) =>
    move.grade && wanted.includes(move.grade) && (!side || moverOf(move) === side);
  return review.moves.flatMap((move, at) => (matches(move) ? [at + 1] : []));
}

/** The first of some plies after the given one, starting over at the end. */
export function nextOf(plies: number[], ply: number): number | undefined {
  return plies.find((each) => each > ply) ?? plies[0];
}

/** The position after so many plies. */
export function fenAt(review: Review, ply: number): string {
  return review.moves[ply - 1]?.fen ?? review.fen;
}
