// The rules page. The server has drawn every state of every diagram; scripts only switch them.

import { showMovesOnTouch } from "../rules/piece-moves.ts";
import { makeReplay } from "../rules/replay.ts";
import { find, findAll } from "../site/dom.ts";
import { wirePrintButton } from "../site/print.ts";
import { resultSummary } from "../site/result-bar.ts";

for (const figure of findAll(".example")) {
  if (figure.querySelector(".replay-controls")) {
    makeReplay(figure);
  } else {
    showMovesOnTouch(figure);
  }
}
find("#touch").hidden = false;

wirePrintButton();

const results = document.getElementById("results");
if (results) {
  const { red, draw, black } = results.dataset;
  results.replaceChildren(
    resultSummary({ red: Number(red), draw: Number(draw), black: Number(black) }),
  );
}
