// The club evening that a browser test runs, and the organiser's guide shows.

import type { ResultButton } from "./events.ts";

/** The strongest first. Lotus and Maple join by phone, and Nettle comes late. */
export const players = [
  ..."Aspen Birch Cedar Daisy Elder Fern Gorse Hazel Iris Juniper Kelp".split(" "),
  ..."Lotus Maple Nettle".split(" "),
];

/** The lines that the organiser pastes. */
export const listed = players.slice(0, 11).map((name, i) => `${name}, ${2000 - 50 * i}`);

/** The stronger player wins, except that those who are two places apart draw. */
export function usualResult([red, black]: [string, string]): ResultButton {
  const gap = players.indexOf(black) - players.indexOf(red);
  if (Math.abs(gap) === 2) {
    return "Draw";
  }
  return gap > 0 ? "Red wins" : "Black wins";
}
