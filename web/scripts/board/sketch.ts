// Drawing arrows and rings with the right button.

import type { BoardState, Tone } from "./state.ts";
import type { BoardView } from "./view.ts";

const rightButton = 2;

function toneOf(event: MouseEvent): Tone {
  if (event.altKey) {
    return event.ctrlKey ? "gold" : "blue";
  }
  return event.ctrlKey ? "red" : "green";
}

export function listenForSketches(state: BoardState, view: BoardView): void {
  view.drawing.addEventListener("pointerdown", (press) => {
    const from = view.squareAt(press);
    if (press.button !== rightButton || !from) {
      return;
    }
    const tone = toneOf(press);
    const stroke = new AbortController();

    const extend = (event: PointerEvent) => {
      const to = view.squareAt(event);
      state.sketch = to && to !== from ? { move: from + to, tone, faint: true } : null;
      state.redraw();
    };
    const finish = (event: PointerEvent) => {
      const to = view.squareAt(event);
      stroke.abort();
      state.sketch = null;
      state.redraw();
      if (to) {
        state.events.onDraw?.(from, to, tone);
      }
    };
    document.addEventListener("pointermove", extend, { signal: stroke.signal });
    document.addEventListener("pointerup", finish, { signal: stroke.signal });
  });
}
