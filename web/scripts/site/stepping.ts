// The buttons and keys that step through moves.

import { setAria } from "./aria.ts";
import { findAll } from "./dom.ts";
import { wireKeys } from "./keys.ts";

export type Step = "first" | "previous" | "next" | "last";

/** Wires the stepping buttons and keys, and the page's further keys. */
export function wireStepping(
  onStep: (step: Step) => void,
  keys: Record<string, () => void> = {},
): void {
  for (const button of findAll("[data-step]")) {
    button.addEventListener("click", () => onStep(button.dataset.step as Step));
  }
  wireKeys({
    Home: () => onStep("first"),
    ArrowLeft: () => onStep("previous"),
    ArrowRight: () => onStep("next"),
    End: () => onStep("last"),
    ...keys,
  });
}

/** Reports the left and right arrow keys as -1 and 1, on a page without the stepping buttons. */
export function wireArrowKeys(onStride: (stride: number) => void): void {
  wireKeys({ ArrowLeft: () => onStride(-1), ArrowRight: () => onStride(1) });
}

export function enableSteps(backwards: boolean, forwards: boolean): void {
  for (const button of findAll("[data-step]")) {
    const back = button.dataset.step === "first" || button.dataset.step === "previous";
    // Unlike `disabled`, this leaves the focus on a button that has reached the end.
    setAria(button, "disabled", back ? !backwards : !forwards);
  }
}

/** Marks one move of a list as the current one, and scrolls the list, not the page, to it. */
export function markCurrent(list: HTMLElement, move: HTMLElement | null | undefined): void {
  const marked = list.querySelector("[aria-current]");
  if (marked && marked === move) {
    return;
  }
  marked?.removeAttribute("aria-current");
  move?.setAttribute("aria-current", "step");
  list.scrollTop = move ? move.offsetTop - (list.clientHeight - move.offsetHeight) / 2 : 0;
}
