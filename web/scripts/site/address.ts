// Choices of view that are kept in the page's address, and so outlast a reload and Back.

import type { Color } from "../board/position.ts";

export function readQuery(name: string): string | null {
  return new URLSearchParams(location.search).get(name);
}

/** Sets parameters of the address, removes those that are empty, and leaves the rest. */
export function keepInQuery(values: Record<string, string>): void {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value === "") {
      address.searchParams.delete(name);
    } else {
      address.searchParams.set(name, value);
    }
  }
  // A list of moves is easier to read with its commas.
  address.search = address.search.replaceAll("%2C", ",");
  replaceEntry(history.state, address);
}

/** Changes the page's entry in the browser's history. */
export function replaceEntry(state: unknown, address?: URL): void {
  try {
    history.replaceState(state, "", address);
  } catch {
    // Safari refuses many changes within a few seconds, as when a key is held down.
  }
}

/** Returns the side to show at the bottom of the board: the address's, or else the usual one. */
export function addressedSide(usual?: string): Color {
  return (readQuery("side") ?? usual) === "black" ? "black" : "red";
}

/** Turns a board round, and keeps its side in the address. */
export function flipAndKeep(board: { flip(): void; orientation: Color }): void {
  board.flip();
  keepInQuery({ side: board.orientation });
}
