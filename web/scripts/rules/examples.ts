// Brings a page's diagrams to life. The server has drawn every state of each; scripts only switch them.

import { findAll } from "../site/dom.ts";
import { showMovesOnTouch } from "./piece-moves.ts";
import { makeReplay } from "./replay.ts";

export function wireExamples(): void {
  for (const figure of findAll(".example")) {
    if (figure.querySelector(".replay-controls")) {
      makeReplay(figure);
    } else {
      showMovesOnTouch(figure);
    }
  }
}
