// The streak, and the ways to the puzzle of the day and to the missed ones.

import type { PuzzlePlayer, PuzzleStreak } from "#api";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

export function showAgenda({ streak, dailyDone, missed, missedDue }: PuzzlePlayer): void {
  find("#streak").textContent = t("puzzles.streak.current", { Count: streak.current });
  find("#best-streak").textContent =
    streak.best > 0 ? t("puzzles.streak.best", { Count: streak.best }) : "";
  find("#streak-advice").textContent = adviceOn(streak);
  find("#daily-done").hidden = !dailyDone;

  const waiting = missed - missedDue;
  find("#missed").hidden = missedDue === 0;
  find("#missed-due").textContent = String(missedDue);
  find("#missed-waiting").textContent =
    waiting > 0 ? t("puzzles.missed.waiting", { Count: waiting }) : "";
}

function adviceOn({ current, solvedToday }: PuzzleStreak): string {
  if (solvedToday) {
    return "";
  }
  return current > 0 ? t("puzzles.streak.keep") : t("puzzles.streak.start");
}
