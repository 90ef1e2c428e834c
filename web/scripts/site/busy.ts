// Buttons whose work must not be started twice.

/** Ignores further presses until `action` ends. A disabled button would lose the focus. */
export async function whileBusy(
  button: HTMLElement,
  action: () => Promise<unknown>,
): Promise<void> {
  if (button.ariaDisabled === "true") {
    return;
  }
  button.ariaDisabled = "true";
  try {
    await action();
  } finally {
    button.ariaDisabled = null;
  }
}

/**
 * Goes to another page. The old one still takes presses while the new one loads, so this ends only
 * if Back returns to it, and a button that waits for it stays busy.
 */
export function leaveFor(address: string): Promise<unknown> {
  location.assign(address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
