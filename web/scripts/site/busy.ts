// Buttons whose work must not be started twice.

import { toastError } from "./announce.ts";
import { isAria, setAria } from "./aria.ts";

let destination: string | undefined;

/** Runs `action` on a press, one run at a time, and shows a failure as a toast. */
export function onPress(button: HTMLElement, action: () => Promise<unknown>): void {
  button.addEventListener("click", () => whileBusy(button, action).catch(toastError));
}

/** Ignores further presses until `action` ends. A disabled button would lose the focus. */
export async function whileBusy(
  button: HTMLElement,
  action: () => Promise<unknown>,
): Promise<void> {
  if (isAria(button, "disabled")) {
    return;
  }
  setAria(button, "disabled", true);
  try {
    await action();
  } finally {
    setAria(button, "disabled", false);
  }
}

/**
 * Goes to another page. The old one still takes presses while the new one loads, so this ends only
 * if Back returns to it, and a button that waits for it stays busy.
 */
export function leaveFor(address: string, how: "assign" | "replace" = "assign"): Promise<unknown> {
  destination = address;
  location[how](address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** Reports whether the page has asked to go there already. */
export function isLeavingFor(address: string): boolean {
  return destination === address;
}
