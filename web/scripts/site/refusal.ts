// How a refused move or position is shown, the same on every board.

import { type Move, target } from "../board/position.ts";
import type { Mark } from "../board/state.ts";
import { errorText } from "./announce.ts";
import { ApiError } from "./api.ts";
import { moveName, showsCoordinates, squaresIn } from "./board-words.ts";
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

/** Tags each point that a sentence mentions by its coordinates. */
export function nameMarks(text: string): Mark[] {
  return (showsCoordinates() ? squaresIn(text) : []).map((square) => ({ square, shape: "name" }));
}

/** Says why. A move made by hand is not quoted in a notation that its player never typed. */
export function refusalText(error: unknown, move?: Move): string {
  const text = errorText(error);
  if (!move) {
    return text;
  }
  return text.replace(t("rules.refused", { Move: moveName(move), Why: "" }), "");
}
