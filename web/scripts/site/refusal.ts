// How a refused move or position is shown, the same on every board.

import { type Move, target } from "../board/position.ts";
import type { Mark } from "../board/state.ts";
import { errorText } from "./announce.ts";
import { ApiError } from "./api.ts";
import { moveEnds, squaresIn } from "./board-words.ts";
import { t } from "./i18n.ts";

/** Rings and names the points at fault, and crosses out where a move made by hand was to go. */
export function refusalMarks(error: unknown, move?: Move): Mark[] {
  if (!(error instanceof ApiError && error.problem.cause)) {
    return [];
  }
  const causes = error.problem.squares ?? [];
  const marks = causes.map((square): Mark => ({ square, shape: "obstacle" }));
  if (move && !causes.includes(target(move))) {
    marks.push({ square: target(move), shape: "cross" });
  }
  return [...marks, ...nameMarks(refusalText(error, move))];
}

/** Tags each point that a sentence mentions, since most notations label the edges otherwise. */
export function nameMarks(text: string): Mark[] {
  return squaresIn(text).map((square) => ({ square, shape: "name" }));
}

/** Says why. A move made by hand is not quoted in a notation that its player never typed. */
export function refusalText(error: unknown, move?: Move): string {
  const text = errorText(error);
  if (!move) {
    return text;
  }
  const { From, To } = moveEnds(move);
  return text.replace(t("rules.refused", { Move: From + To, Why: "" }), "");
}
