// What the board shows: a position of the line, with the threat that its last move makes.

import type { ArbiterAnswer, ArbiterMove } from "#api";
import type { Arrow, BoardConfig, Mark } from "../board/state.ts";
import { nameMarks } from "../site/refusal.ts";
import type { Place } from "./hearing.ts";

/** More arrows than these would hide the pieces. Stepping along the threat shows the rest. */
const mostArrows = 3;

export function boardAt(
  answer: ArbiterAnswer,
  { ply, step }: Place,
  classed: ArbiterMove | undefined,
): Partial<BoardConfig> {
  const shown = classed?.line[step - 1] ?? answer.moves[ply - 1];
  const atEnd = ply === answer.moves.length && step === 0;
  return {
    fen: shown?.fen ?? answer.fen,
    lastMove: shown?.move ?? null,
    check: shown ? shown.check === true : answer.check,
    movable: atEnd ? "both" : "none",
    legal: atEnd ? answer.legal : [],
    arrows: classed ? threatArrows(classed, step) : [],
    marks: classed && step === 0 ? victimMarks(classed) : [],
  };
}

/** The attacker's moves are red and the replies blue. Only the next one is drawn in full. */
function threatArrows({ proof }: ArbiterMove, step: number): Arrow[] {
  const arrows = proof.map(
    (move, index): Arrow => ({ move, tone: index % 2 === 0 ? "red" : "blue", faint: index > step }),
  );
  return arrows.slice(step, step + mostArrows);
}

function victimMarks({ victim, text }: ArbiterMove): Mark[] {
  return victim ? [{ square: victim, shape: "ring", tone: "gold" }, ...nameMarks(text)] : [];
}
