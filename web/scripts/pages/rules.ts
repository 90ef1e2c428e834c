// The rules page.

import { wireExamples } from "../rules/examples.ts";
import { find } from "../site/dom.ts";
import { wirePrintButton } from "../site/print.ts";
import { resultSummary } from "../site/result-bar.ts";

wireExamples();
find("#touch").hidden = false;

wirePrintButton();

const results = document.getElementById("results");
if (results) {
  const { red, draw, black } = results.dataset;
  results.replaceChildren(
    resultSummary({ red: Number(red), draw: Number(draw), black: Number(black) }),
  );
}
