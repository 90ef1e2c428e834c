// A game to watch: a small board between its two players.

import type { GameSummary } from "#api";
import type { Color } from "../board/position.ts";
import { describeTime } from "../game/words.ts";
import { createBoard } from "../site/board.ts";
import { html } from "../site/dom.ts";

export function watchCard(game: GameSummary): HTMLElement {
  const picture = html("div", { class: "plain", "aria-hidden": "true" });
  createBoard(picture, { fen: game.fen, lastMove: game.lastMove ?? null }, { viewOnly: true });
  return html(
    "a",
    { class: "card watch-card", href: `/game/${game.id}` },
    seat(game, "black"),
    picture,
    seat(game, "red"),
    html("span", { class: "muted small" }, describeTime(game.clock)),
  );
}

function seat(game: GameSummary, side: Color): HTMLElement {
  const player = game.players[side];
  return html(
    "span",
    { class: "seat" },
    html("span", { class: `side-dot ${side}` }),
    html("bdi", { class: "truncate" }, player?.name),
    Boolean(player?.rating) && html("span", { class: "rating muted" }, String(player?.rating)),
  );
}
