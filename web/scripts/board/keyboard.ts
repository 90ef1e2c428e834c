// Play by keyboard: a cursor that the arrow keys move, with each step spoken.

import type { BoardHost } from "./host.ts";
import { fileOf, rankOf, type Square, squareAt } from "./position.ts";
import type { BoardState } from "./state.ts";

/** Steps in files and ranks, with Red below. */
const steps: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function listenForKeys(
  element: HTMLElement,
  state: BoardState,
  host: BoardHost,
  signal: AbortSignal,
): void {
  const showCursor = () => {
    state.cursor ??= state.config.orientation === "red" ? "e0" : "e9";
    state.redraw();
  };
  const onKey = (event: KeyboardEvent) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (state.cursor && !modified && actOnKey(state, host, state.cursor, event.key)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  element.addEventListener("focus", showCursor, { signal });
  element.addEventListener("keydown", onKey, { signal });
}

function actOnKey(state: BoardState, host: BoardHost, cursor: Square, key: string): boolean {
  const step = steps[key];
  if (step) {
    const direction = state.config.orientation === "red" ? 1 : -1;
    const file = fileOf(cursor) + step[0] * direction;
    const rank = rankOf(cursor) + step[1] * direction;
    moveCursor(state, host, squareAt(file, rank) ?? cursor);
    return true;
  }
  switch (key) {
    case "Enter":
    case " ":
      pressCursor(state, host, cursor);
      return true;
    case "Escape":
      state.cancel();
      return true;
    case "n":
      moveCursor(state, host, nextChoice(state, cursor));
      return true;
    case "p":
      host.announce(describePlacement(state, host));
      return true;
    case "Delete":
    case "Backspace":
      if (state.config.movable === "free") {
        state.place(cursor);
      }
      return true;
    default:
      return false;
  }
}

function moveCursor(state: BoardState, host: BoardHost, square: Square): void {
  state.cursor = square;
  state.redraw();
  host.announce(host.words.describeSquare(square, state.placement.get(square)));
}

function describePlacement({ placement }: BoardState, { words }: BoardHost): string {
  return [...placement].map(([square, piece]) => words.describeSquare(square, piece)).join("; ");
}

/** The next destination of the piece in hand, or else the next piece that can be picked up. */
function nextChoice(state: BoardState, cursor: Square): Square {
  const choices = state.selected
    ? state.destinations(state.selected)
    : [...state.placement.keys()].filter((square) => state.canPick(square));
  choices.sort();
  return choices.find((square) => square > cursor) ?? choices[0] ?? cursor;
}

function pressCursor(state: BoardState, host: BoardHost, cursor: Square): void {
  if (state.selected === cursor) {
    state.select(null);
    return;
  }
  state.press(cursor);
  if (state.premove) {
    host.announce(host.words.premoveQueued);
  } else if (state.selected === cursor) {
    const points = state.destinations(cursor);
    const stuck = points.length === 0 && state.config.movable !== "free";
    host.announce(stuck ? host.words.stuck : host.words.selected(points));
  }
}
