// What follows a player's game: the next opponent after a win, the turning point after a loss.

import { playComputer, termsLike } from "../ladder/opponents.ts";
import { onPress } from "../site/busy.ts";
import { find, findAll, html } from "../site/dom.ts";
import { playSound } from "../site/sound.ts";
import type { LiveGame } from "./live-game.ts";
import { viewerWon } from "./words.ts";

/** Long enough to see the last move land. */
const pauseMilliseconds = 900;
const confettiPieces = 48;

export function wireAftermath(game: LiveGame): void {
  const terms = termsLike({ ...game.terms, players: game.players });
  for (const button of findAll("[data-plays]")) {
    onPress(button, () => playComputer(Number(button.dataset.plays), terms));
  }
}

export function drawAftermath({ state, players }: LiveGame): void {
  const won = viewerWon(state, players.you);
  for (const button of findAll("#next-opponent")) {
    button.hidden = won !== true;
  }
  find("#turning-point").hidden = won !== false || state.ply < 2;
}

export function hasBeatenComputer({ state, players, terms }: LiveGame): boolean {
  return terms.rung !== undefined && viewerWon(state, players.you) === true;
}

/** Call it as the game ends. Whoever opens the page later has had their moment. */
export function celebrate(): void {
  playSound("win");
  setTimeout(() => {
    const dialog = find<HTMLDialogElement>("#victory");
    const confetti = find(".confetti", dialog);
    confetti.replaceChildren(...Array.from({ length: confettiPieces }, confettiPiece));
    dialog.showModal();
  }, pauseMilliseconds);
}

function confettiPiece(): HTMLElement {
  const piece = html("span");
  for (const property of ["--across", "--lateness", "--spin"]) {
    piece.style.setProperty(property, Math.random().toFixed(3));
  }
  return piece;
}
