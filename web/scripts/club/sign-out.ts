// The button that signs out: on the account's page, and on every page for someone who is banned.

import { del, onSession } from "../site/api.ts";
import { leaveFor, onPress } from "../site/busy.ts";
import { findAll } from "../site/dom.ts";

export function wireSignOut(): void {
  for (const button of findAll("[data-signs-out]")) {
    onPress(button, async () => {
      await del("/sessions/current");
      await leaveFor("/");
    });
  }
  // Once they play as a guest, signing out would lose the guest's games instead.
  onSession(() => document.querySelector("#ban-notice")?.remove());
}
