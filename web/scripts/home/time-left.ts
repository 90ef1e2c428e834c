// Counts down the time on the cards of the visitor's games.

import { formatDays } from "../game/clocks.ts";
import { findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

const second = 1000;

/** How far the server's clock is ahead of this device's, which may be wrong by hours. */
let serverAhead = 0;
let timer: number | undefined;

/** Draws each `[data-deadline]` at the server's present time, and from then on. */
export function countDownFrom(now: number): void {
  serverAhead = now - Date.now();
  draw();
}

function draw(): void {
  let pause = second;
  for (const time of findAll("[data-deadline]")) {
    // During a holiday the card shows the stopped clock, since the player may be back at any time.
    const from = Math.max(Date.now() + serverAhead, Number(time.dataset.starts ?? 0));
    const left = Number(time.dataset.deadline) - from;
    setText(time, t("home.games.left", { Time: formatDays(left) }));
    time.parentElement?.classList.toggle("low", left <= Number(time.dataset.lowTime));
    // The last seconds are shown with their tenths.
    if (left > 0 && left < 11 * second) {
      pause = second / 10;
    }
  }
  clearTimeout(timer);
  timer = setTimeout(draw, pause);
}
