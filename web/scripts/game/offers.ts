// Offers of a draw, a takeback or a rematch. Each has a row of its own, since several can be open.

import type { GameState } from "#api";
import { type Color, opposite } from "../board/position.ts";
import { announce } from "../site/announce.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { playSound } from "../site/sound.ts";
import type { LiveGame, Offer } from "./live-game.ts";

const offers: Offer[] = ["rematch", "takeback", "draw"];

/** The opponent's offers that wait for an answer. */
export function offersReceived(state: GameState, side: Color | undefined): Offer[] {
  return offers.filter((offer) => side && state.offers?.[offer] === opposite(side));
}

export function offersMade(state: GameState, side: Color | undefined): Offer[] {
  return offers.filter((offer) => side && state.offers?.[offer] === side);
}

/** The viewer's offers to which the answer was no. */
export function offersDeclined(state: GameState, side: Color | undefined): Offer[] {
  return offers.filter((offer) => side && state.declined?.[offer] === side);
}

export function drawOffers({ state, side }: LiveGame): void {
  for (const offer of offers) {
    const received = offersReceived(state, side).includes(offer);
    const made = offersMade(state, side).includes(offer);
    const row = find(`#status [data-offer="${offer}"]`);
    row.hidden = !received && !made;
    const text = t(received ? `table.offered.${offer}` : `table.offering.${offer}`);
    setText(find(".detail", row), row.hidden ? "" : text);
    for (const button of findAll("[data-answer]", row)) {
      button.hidden = button.dataset.answer === "withdraw" ? !made : !received;
    }
  }
}

/** Draws attention to what the opponent has offered or declined since an earlier state. */
export function signalOffers({ state, side }: LiveGame, before: GameState): void {
  const received = offersReceived(state, side).filter((offer) => !before.offers?.[offer]);
  const declined = offersDeclined(state, side).filter((offer) => !before.declined?.[offer]);
  for (const offer of received) {
    announce(t(`table.offered.${offer}`));
  }
  // An answer given by moving has the move's own sound.
  if (received.length > 0 || (declined.length > 0 && state.ply === before.ply)) {
    playSound("notice");
  }
}
