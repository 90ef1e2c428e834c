// Keeps a tap from landing on a row that has only just come to that place.

import { findAll } from "../site/dom.ts";

/** Longer than it takes to notice a change and hold a finger back. */
const settleMilliseconds = 500;
const harmlessPixels = 8;

const rows = "[data-steady] > [data-list] > *";

/** Runs `change`. The rows that it adds or moves fade in, and take no presses until they have. */
export function steadily(change: () => void): void {
  const places = new Map(findAll(rows).map((row) => [row, row.getBoundingClientRect().top]));
  change();
  const unsettled = findAll(rows).filter((row) => {
    const before = places.get(row) ?? Infinity;
    return Math.abs(row.getBoundingClientRect().top - before) > harmlessPixels;
  });
  const opacity = matchMedia("(prefers-reduced-motion: reduce)").matches ? [1, 1] : [0.35, 1];
  for (const row of unsettled) {
    row.animate({ opacity, pointerEvents: ["none", "none"] }, settleMilliseconds);
  }
}

/** Reports whether an element is in such a row. Older Safaris do not animate `pointer-events`. */
export function isSettling(element: Element): boolean {
  return Boolean(element.closest(rows)?.getAnimations().length);
}
