// A game in a list: a small board, the opponent and how it stands.

import type { GameSummary } from "#api";
import { createBoard } from "../site/board.ts";
import { html } from "../site/dom.ts";
import { formatDate, t } from "../site/i18n.ts";
import { describeResult, describeTime, isOver, viewerWon } from "./words.ts";

export function gameCard(game: GameSummary): HTMLElement {
  const orientation = game.players.you === "black" ? "black" : "red";
  const picture = html("div", { class: "plain", "aria-hidden": "true" });
  const position = { fen: game.fen, lastMove: game.lastMove ?? null };
  createBoard(picture, { ...position, orientation }, { viewOnly: true });

  const facts = html(
    "div",
    {},
    html("bdi", { class: "opponent truncate" }, title(game)),
    html("span", { class: "muted small" }, describeTime(game.clock)),
    html("span", { class: "muted small" }, formatDate(game.createdAt)),
    standing(game),
  );
  return html("a", { class: "card game-card", href: `/game/${game.id}` }, picture, facts);
}

function title({ opponent, players }: GameSummary): string {
  if (opponent === "self") {
    return t("home.opponent.self");
  }
  const other = players.you === "black" ? players.red : players.black;
  return other?.name ?? t("table.empty_seat");
}

function standing(game: GameSummary): HTMLElement {
  const badge = (text: string, tone = "") => html("span", { class: `badge ${tone}` }, text);
  const { you } = game.players;
  if (game.status === "waiting") {
    return badge(t("table.waiting"));
  }
  if (!isOver(game)) {
    const mine = game.myTurn && you !== "both";
    return mine ? badge(t("table.your_turn"), "warn") : badge(t(`table.to_move.${game.turn}`));
  }
  const won = viewerWon(game, you);
  const text = describeResult(game, you);
  return won === undefined ? badge(text) : badge(text, won ? "good" : "bad");
}
