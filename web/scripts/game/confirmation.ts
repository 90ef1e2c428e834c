// The question before each move, for those who want it. It stands below the board, which it must
// not cover, since the board shows the move.

import { find } from "../site/dom.ts";
import { preference } from "../site/preferences.ts";
import type { GameBoard } from "./game-board.ts";
import type { LiveGame } from "./live-game.ts";

/** Where the keyboard was when the question took the focus. */
let movedFrom: HTMLElement | undefined;

export function wantsConfirmation(game: LiveGame): boolean {
  const choice = preference("confirm");
  return choice === "on" || (choice === "slow" && game.turnBased);
}

export function wireConfirmation(board: GameBoard): void {
  find("#confirm-move").addEventListener("click", () => board.confirmMove());
  find("#withdraw-move").addEventListener("click", () => board.withdrawMove());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && board.withdrawMove());
}

export function drawConfirmation(board: GameBoard): void {
  const row = find("#confirmation");
  const wasAsking = !row.hidden;
  const focused = document.activeElement as HTMLElement | null;
  row.hidden = !board.asking;
  if (board.asking && !wasAsking && focused?.matches("#board, #typed-move input")) {
    movedFrom = focused;
    find("#confirm-move").focus();
  } else if (!board.asking) {
    movedFrom?.focus();
    movedFrom = undefined;
  }
}
