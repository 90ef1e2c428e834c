// The one thing that the viewer most needs to know now, with the buttons that answer it.

import { opposite } from "../board/position.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { GameBoard } from "./game-board.ts";
import type { LiveGame, Offer } from "./live-game.ts";
import { describeResult, isOver } from "./words.ts";

interface Status {
  headline?: string;
  detail?: string;
  /** Anything but a plain status stays in view on a phone. */
  tone?: "warn" | "error" | "ask" | "over";
  /** The `data-answer` of the buttons to show. */
  answers?: string[];
}

const offers: Offer[] = ["rematch", "takeback", "draw"];

/** The opponent's offer that waits for an answer. */
export function offerReceived({ state, side }: LiveGame): Offer | undefined {
  return offers.find((offer) => side && state.offers?.[offer] === opposite(side));
}

export function offerMade({ state, side }: LiveGame): Offer | undefined {
  return offers.find((offer) => side && state.offers?.[offer] === side);
}

export function drawStatus(game: LiveGame, board: GameBoard, mayClaim: boolean): void {
  const status = currentStatus(game, board, mayClaim);
  const panel = find("#status");
  panel.dataset.tone = status.tone ?? "plain";
  setText(find(".headline", panel), status.headline ?? "");
  setText(find(".detail", panel), status.detail ?? "");
  for (const button of findAll("[data-answer]", panel)) {
    button.hidden = !status.answers?.includes(button.dataset.answer ?? "");
  }
  document.title = `${headline(game)} · ${t("site.name")}`;
}

function headline(game: LiveGame): string {
  const { state, players } = game;
  if (isOver(state)) {
    return describeResult(state, players.you);
  }
  if (state.status === "waiting") {
    return t("table.waiting");
  }
  const turn = game.pending ? opposite(state.turn) : state.turn;
  const text = players.you === turn ? t("table.your_turn") : t(`table.to_move.${turn}`);
  return state.check && !game.pending ? `${t("table.check")} ${text}` : text;
}

function currentStatus(game: LiveGame, board: GameBoard, mayClaim: boolean): Status {
  const { state } = game;
  const received = offerReceived(game);
  const made = offerMade(game);
  const usual = { headline: headline(game) };

  if (!game.connected && !isOver(state)) {
    return { detail: t("table.reconnecting"), tone: "warn" };
  }
  if (board.remark) {
    return { detail: board.remark.text, tone: board.remark.refusal ? "error" : "ask" };
  }
  if (received) {
    const detail = t(`table.offered.${received}`);
    return { ...usual, detail, tone: "ask", answers: ["accept", "decline"] };
  }
  if (made) {
    return { ...usual, detail: t(`table.offering.${made}`), answers: ["withdraw"] };
  }
  if (isOver(state)) {
    return { ...usual, detail: state.ending?.text, tone: "over" };
  }
  if (mayClaim) {
    return { detail: t("table.left"), tone: "ask", answers: ["claim"] };
  }
  if (state.warning || (state.losing && game.can("move"))) {
    return { ...usual, detail: state.warning?.text ?? t("table.losing.some"), tone: "warn" };
  }
  return board.shownPly < state.ply ? { ...usual, detail: t("table.browsing") } : usual;
}
