// What every page does for the device that shows it.

import { hasSession } from "../site/api.ts";
import { onPreference } from "../site/preferences.ts";
import { setBadge } from "./badge.ts";
import { keepOfflinePage } from "./offline-page.ts";
import { followChanges } from "./push.ts";
import { registerWorker } from "./worker.ts";

export function lookAfterDevice(): void {
  // The site works without its worker, which a browser may refuse.
  registerWorker()
    .then((worker) => worker && keepOfflinePage())
    .catch(() => {});
  void followChanges();
  if (!hasSession()) {
    setBadge(0);
  }
  colourSystemBar();
  onPreference("theme", colourSystemBar);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", colourSystemBar);
}

/** Gives the bar above the page, which an installed site keeps, the page's own colour. */
function colourSystemBar(): void {
  const colour = getComputedStyle(document.documentElement).getPropertyValue("--paper");
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", colour.trim());
}
