// The card over the board while a seat is free: the link to send, or the button to join.

import { type Color, readTurn, startFEN } from "../board/position.ts";
import { sideName } from "../site/board-words.ts";
import { copyText } from "../site/clipboard.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { LiveGame } from "./live-game.ts";
import { describeTime } from "./words.ts";

const loopbackHost = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function wireInvitation(): void {
  const link = find<HTMLInputElement>("#invite-link");
  // A link to localhost would lead a friend to their own computer.
  const site = (loopbackHost.test(location.hostname) && link.dataset.site) || location.origin;
  link.value = site + location.pathname;
  link.addEventListener("focus", () => link.select());
  find("#copy-invite").addEventListener("click", () => copyText(link.value));
}

export function drawInvitation(game: LiveGame): void {
  const { state, players, side } = game;
  const waiting = state.status === "waiting";
  find("#invite").hidden = !waiting || !side;
  find("#join").hidden = !waiting || !!side;
  if (waiting) {
    const host = players.red ?? players.black;
    const seat = side ?? (players.red ? "black" : "red");
    setText(find("#join h2"), t("table.join.title", { Name: host?.name ?? "" }));
    setText(find(side ? "#invite .terms" : "#join .terms"), describeTerms(game, seat).join("\n"));
  }
}

/** All that the player in a seat agrees to, a line for each term. */
function describeTerms({ terms, startFEN: start }: LiveGame, seat: Color): string[] {
  const lines = [
    t(`table.join.${seat}`),
    describeTime(terms.clock),
    t("club.lobby.rules", { Name: t(`rules.set.${terms.rules}.name`) }),
  ];
  if (terms.handicap) {
    // The giver moves first.
    const gives = readTurn(start) === seat ? "club.lobby.you_give" : "club.lobby.they_give";
    lines.push(t(gives, { Pieces: t(`home.handicap.${terms.handicap}`) }));
  } else if (start !== startFEN) {
    lines.push(t("table.join.position", { Side: sideName(readTurn(start)) }));
  }
  return lines;
}
