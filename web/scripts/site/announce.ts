// Short messages: spoken to screen readers, or shown for a moment to everyone.

import { find, html } from "./dom.ts";

const keptAnnouncements = 4;
const toastMilliseconds = 5000;

/** Has screen readers say the text. */
export function announce(text: string): void {
  // Whatever is outside a modal dialog is not spoken.
  const inDialog = document.querySelector("dialog[open] [data-announcements]");
  const region = inDialog ?? find("#announcements");
  // A new node is spoken even when its text repeats, and does not cut off the one before.
  region.append(html("p", {}, text));
  if (region.childElementCount > keptAnnouncements) {
    region.firstElementChild?.remove();
  }
}

/** Shows the text at the foot of the window for a few seconds. */
export function toast(text: string, tone: "info" | "error" = "info"): void {
  const note = html("p", { class: `toast ${tone}` }, text);
  find("#toasts").replaceChildren(note);
  setTimeout(() => note.remove(), toastMilliseconds);
}

/** Shows the message of a failure; made for `promise.catch(toastError)`. */
export function toastError(error: unknown): void {
  toast(errorText(error), "error");
}

/** Takes a failure's message away, so that it is not taken for the answer to another try. */
export function clearErrorToast(): void {
  document.querySelector("#toasts .error")?.remove();
}

export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
