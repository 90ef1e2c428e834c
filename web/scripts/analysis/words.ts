// Moves, marks and evaluations as text.

import type { AnalysisMove, AnalysisScore } from "#api";
import { readTurn } from "../board/position.ts";
import { html } from "../site/dom.ts";
import { language } from "../site/i18n.ts";

/** PGN's glyphs that have a usual sign. The first six judge a move. */
export const glyphSigns: Record<number, string> = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  10: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
};

export function isRedMove({ fen }: AnalysisMove): boolean {
  return readTurn(fen) === "black";
}

export function fullMoveOf(shown: AnalysisMove): number {
  const counter = Number(shown.fen.split(" ")[5] ?? 1);
  return isRedMove(shown) ? counter : counter - 1;
}

/** Returns "12." before a red move, and "12…" before a black one. */
export function numberOf(shown: AnalysisMove): string {
  return `${fullMoveOf(shown)}${isRedMove(shown) ? "." : "…"}`;
}

export function numbered(shown: AnalysisMove): string {
  return `${numberOf(shown)} ${shown.text}`;
}

/** Makes a button of each move in a line. A press reports the line up to that move. */
export function lineButtons(
  moves: AnalysisMove[],
  onPress: (moves: AnalysisMove[]) => void,
): HTMLButtonElement[] {
  return moves.map((shown, at) => {
    const text = at === 0 || isRedMove(shown) ? numbered(shown) : shown.text;
    const button = html("button", { class: "line-move", tabindex: at === 0 ? 0 : -1 }, text);
    button.addEventListener("click", () => onPress(moves.slice(0, at + 1)));
    return button;
  });
}

/** Reports whether a table's win may come too late for the move limit. */
function isSlowWin({ kind, centipawns }: AnalysisScore): boolean {
  return kind === "tablebase" && Math.abs(centipawns) === 1;
}

/** Returns "+1.2" in soldiers, "#3" for a mate, or any other result that is known. */
export function formatScore(score: AnalysisScore): string {
  const { kind, centipawns, mate } = score;
  if (mate) {
    return mate > 0 ? `#${mate}` : `#−${-mate}`;
  }
  if (kind !== "estimate") {
    const winner = centipawns > 0 ? "1–0" : "0–1";
    const doubt = isSlowWin(score) ? "*" : "";
    return centipawns === 0 ? "½–½" : winner + doubt;
  }
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const text = (centipawns / 100).toLocaleString(language, {
    ...digits,
    signDisplay: "exceptZero",
  });
  return text.replace("-", "−");
}

export function scoreBadge(score: AnalysisScore): HTMLElement {
  const leader = score.centipawns < 0 ? "black" : "red";
  const drawn = score.kind === "tablebase" && score.centipawns === 0;
  return html("span", { class: `score ${drawn ? "drawn" : leader}` }, formatScore(score));
}
