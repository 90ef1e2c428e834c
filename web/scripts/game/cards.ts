// Finishes the cards of templates/partials/game-cards.html with what only the browser can draw.

import type { Board } from "../board/board.ts";
import { createBoard } from "../site/board.ts";
import { findAll, setText } from "../site/dom.ts";
import { formatDate } from "../site/i18n.ts";
import { LiveBoards } from "./live-boards.ts";

const emptyBoard = "9/9/9/9/9/9/9/9/9/9 w";

const boards = new Map<HTMLElement, Board>();

// A board that follows a game sends a "position" event whenever it hears of it.
const liveBoards = new LiveBoards((game) => {
  for (const picture of boards.keys()) {
    if (picture.dataset.follows === game) {
      drawBoard(picture);
      picture.dispatchEvent(new Event("position", { bubbles: true }));
    }
  }
});

/** Draws the board and the date of every card on the page. Call it whenever the cards change. */
export function finishCards(): void {
  for (const [picture, board] of boards) {
    if (!picture.isConnected) {
      board.destroy();
      boards.delete(picture);
    }
  }
  liveBoards.follow(findAll("[data-follows]").map((picture) => picture.dataset.follows ?? ""));
  for (const picture of findAll(".card > [data-position], [data-follows]")) {
    drawBoard(picture);
  }
  for (const date of findAll(".game-card [data-date]")) {
    setText(date, formatDate(date.dataset.date ?? ""));
  }
}

function drawBoard(picture: HTMLElement): void {
  const { follows, position, below } = picture.dataset;
  const live = follows ? liveBoards.position(follows) : undefined;
  const fen = live?.fen ?? position ?? emptyBoard;
  const lastMove = live?.lastMove ?? picture.dataset.lastMove;
  const orientation = below === "black" ? "black" : "red";
  const config = { fen, lastMove: lastMove || null, orientation } as const;
  const board = boards.get(picture);
  if (board) {
    board.set(config);
  } else {
    boards.set(picture, createBoard(picture, config, { viewOnly: true }));
  }
}
