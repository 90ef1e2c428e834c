// Finishes the cards of templates/partials/game-cards.html with what only the browser can draw.

import type { Board } from "../board/board.ts";
import { createBoard } from "../site/board.ts";
import { findAll, setText } from "../site/dom.ts";
import { formatDate } from "../site/i18n.ts";

const boards = new Map<HTMLElement, Board>();

/** Draws the board and the date of every card on the page. Call it whenever the cards change. */
export function finishCards(): void {
  for (const [picture, board] of boards) {
    if (!picture.isConnected) {
      board.destroy();
      boards.delete(picture);
    }
  }
  for (const picture of findAll(".card > [data-position]")) {
    drawBoard(picture);
  }
  for (const date of findAll(".game-card [data-date]")) {
    setText(date, formatDate(date.dataset.date ?? ""));
  }
}

function drawBoard(picture: HTMLElement): void {
  const { position: fen = "", lastMove, below } = picture.dataset;
  const orientation = below === "black" ? "black" : "red";
  const config = { fen, lastMove: lastMove || null, orientation } as const;
  const board = boards.get(picture);
  if (board) {
    board.set(config);
  } else {
    boards.set(picture, createBoard(picture, config, { viewOnly: true }));
  }
}
