// Touching a piece in a diagram shows its moves, and what blocks the others.

import { find, findAll, setText } from "../site/dom.ts";

const stepOfKey: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
};

export function showMovesOnTouch(figure: HTMLElement): void {
  const pieces = findAll<SVGGElement>(".example-piece", figure);
  const sights = findAll<SVGGElement>(".sight", figure);
  const explanation = find(".sight-text", figure);

  function show(chosen: SVGGElement): void {
    for (const piece of pieces) {
      piece.tabIndex = piece === chosen ? 0 : -1;
      piece.setAttribute("aria-pressed", String(piece === chosen));
    }
    for (const sight of sights) {
      const shown = sight.dataset.from === chosen.dataset.square;
      sight.toggleAttribute("hidden", !shown);
      if (shown) {
        setText(explanation, sight.dataset.text ?? "");
      }
    }
  }

  // A diagram is one stop for the Tab key, and the arrow keys go from piece to piece.
  const shownAtFirst = sights.find((sight) => !sight.hasAttribute("hidden"))?.dataset.from;
  const entry = pieces.find((piece) => piece.dataset.square === shownAtFirst) ?? pieces[0];
  for (const [index, piece] of pieces.entries()) {
    piece.setAttribute("role", "button");
    piece.tabIndex = piece === entry ? 0 : -1;
    piece.addEventListener("click", () => show(piece));
    piece.addEventListener("keydown", (event) => {
      const step = event.key === "Enter" || event.key === " " ? 0 : stepOfKey[event.key];
      const next = step === undefined ? undefined : pieces.at((index + step) % pieces.length);
      if (next) {
        event.preventDefault();
        show(next);
        next.focus();
      }
    });
  }
}
