// The name of a piece, shown when the mouse rests on it or a finger holds it.

import { html } from "./elements.ts";
import type { BoardWords } from "./host.ts";
import type { Square } from "./position.ts";
import type { BoardState } from "./state.ts";
import type { BoardView } from "./view.ts";

const restMilliseconds = 550;

export function showNamesOnRest(
  element: HTMLElement,
  state: BoardState,
  view: BoardView,
  words: BoardWords,
): void {
  const tip = html("span", { class: "board-tip", "aria-hidden": "true", hidden: true });
  element.append(tip);
  let resting: Square | null = null;
  let timer: number | undefined;

  const show = (square: Square) => {
    const piece = state.placement.get(square);
    const disc = view.drawing.querySelector(`[data-square="${square}"]`)?.getBoundingClientRect();
    if (!piece || !disc || state.hovered) {
      return;
    }
    tip.textContent = words.pieceName(piece);
    tip.hidden = false;
    const board = element.getBoundingClientRect();
    const centred = disc.left - board.left + (disc.width - tip.offsetWidth) / 2;
    tip.style.left = `${Math.max(0, Math.min(centred, board.width - tip.offsetWidth))}px`;
    tip.style.top = `${disc.top - board.top}px`;
  };
  const restOn = (square: Square | null) => {
    resting = square;
    tip.hidden = true;
    clearTimeout(timer);
    if (square) {
      timer = setTimeout(() => show(square), restMilliseconds);
    }
  };

  view.drawing.addEventListener("pointermove", (event) => {
    const square = view.squareAt(event);
    if (square !== resting) {
      restOn(square);
    }
  });
  view.drawing.addEventListener("pointerdown", (event) => {
    restOn(view.squareAt(event));
    if (event.pointerType === "mouse") {
      clearTimeout(timer);
    }
  });
  view.drawing.addEventListener("pointerleave", () => restOn(null));
}
