// Makes boards that speak the page's language and follow the visitor's preferences.

import { Board, type BoardConfig, type BoardOptions } from "../board/board.ts";
import type { BoardHost } from "../board/host.ts";
import { announce } from "./announce.ts";
import { labelsURL, pieceURL, woodURL } from "./board-art.ts";
import { describeSquare, pieceName, squareName } from "./board-words.ts";
import { t } from "./i18n.ts";
import { onPreference } from "./preferences.ts";

const host: BoardHost = {
  art: { piece: pieceURL, wood: woodURL, labels: labelsURL },
  words: {
    label: t("board.label"),
    keys: t("board.keys"),
    premoveQueued: t("board.premove"),
    stuck: t("board.stuck"),
    selected: (squares) => t("board.selected", { Points: squares.map(squareName).join(", ") }),
    pieceName,
    squareName,
    describeSquare,
  },
  announce,
  onRestyle(listener, signal) {
    onPreference("pieces", listener, signal);
    onPreference("notation", listener, signal);
  },
};

/** Fills the element with a board. */
export function createBoard(
  element: HTMLElement,
  config?: Partial<BoardConfig>,
  options?: BoardOptions,
): Board {
  return new Board(element, host, config, options);
}
