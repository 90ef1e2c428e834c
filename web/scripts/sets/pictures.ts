// The small boards in a list of items. A set may have hundreds, so each is drawn when it comes near the screen.

import type { Board } from "../board/board.ts";
import { createBoard } from "../site/board.ts";
import { findAll } from "../site/dom.ts";

const boards = new WeakMap<Element, Board>();

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      draw(target as HTMLElement);
    }
  },
  { rootMargin: "600px" },
);

function draw(picture: HTMLElement): void {
  const { fen, side } = picture.dataset;
  const config = { fen, orientation: side === "black" ? "black" : "red" } as const;
  const board = boards.get(picture);
  if (board) {
    board.set(config);
  } else {
    boards.set(picture, createBoard(picture, config, { viewOnly: true }));
  }
}

/** Call it whenever pictures have come or changed. */
export function drawPictures(): void {
  for (const picture of findAll(".question-picture .board")) {
    observer.observe(picture);
  }
}
