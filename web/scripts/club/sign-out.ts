// The button that signs out: on the account's page, and on every page for someone who is banned.

import { toastError } from "../site/announce.ts";
import { del, onSession } from "../site/api.ts";
import { findAll } from "../site/dom.ts";

export function wireSignOut(): void {
  for (const button of findAll("[data-signs-out]")) {
    button.addEventListener("click", () => {
      del("/sessions/current").then(() => location.assign("/"), toastError);
    });
  }
  // Once they play as a guest, signing out would lose the guest's games instead.
  onSession(() => document.querySelector("#ban-notice")?.remove());
}
