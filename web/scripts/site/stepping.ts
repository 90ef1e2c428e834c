// The buttons and keys that step through moves.

import { findAll } from "./dom.ts";

export type Step = "first" | "previous" | "next" | "last";

export const stepOfKey: Record<string, Step> = {
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "last",
};

export function wireStepButtons(onStep: (step: Step) => void): void {
  for (const button of findAll("[data-step]")) {
    button.addEventListener("click", () => onStep(button.dataset.step as Step));
  }
}

/** Wires the stepping buttons and keys, and the page's further keys. */
export function wireStepping(onStep: (step: Step) => void, keys: Record<string, () => void>): void {
  wireStepButtons(onStep);
  document.addEventListener("keydown", (event) => {
    const step = stepOfKey[event.key];
    const action = step ? () => onStep(step) : keys[event.key];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (action && !modified && !isTyping(event)) {
      event.preventDefault();
      action();
    }
  });
}

/** Reports the left and right arrow keys as -1 and 1, on a page without the stepping buttons. */
export function wireArrowKeys(onStride: (stride: number) => void): void {
  document.addEventListener("keydown", (event) => {
    const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const busy = (event.target as Element).closest("input, select, dialog");
    if (stride && !busy && !event.defaultPrevented && !event.altKey && !event.metaKey) {
      onStride(stride);
    }
  });
}

/** Reports whether an event belongs to a field or a dialog, and not to the page. */
export function isTyping({ target }: Event): boolean {
  const fields = "input:not([type=checkbox]), select, textarea, dialog[open]";
  return target instanceof Element && target.closest(fields) !== null;
}

export function enableSteps(backwards: boolean, forwards: boolean): void {
  for (const button of findAll("[data-step]")) {
    const back = button.dataset.step === "first" || button.dataset.step === "previous";
    // Unlike `disabled`, this leaves the focus on a button that has reached the end.
    button.ariaDisabled = String(back ? !backwards : !forwards);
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
