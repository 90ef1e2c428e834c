import { findAll, setText } from "../site/dom.ts";
import { language } from "../site/i18n.ts";

const secondsInHour = 3600;
const secondsInDay = 24 * secondsInHour;

/** Fills each `[data-until]` with the time that is left at the server's time `now`. */
export function drawCountdowns(now: number): void {
  for (const timer of findAll("[data-until]")) {
    const seconds = Math.ceil((Number(timer.dataset.until) - now) / 1000);
    setText(timer, formatWait(Math.max(seconds, 0)));
  }
}

function formatWait(seconds: number): string {
  if (seconds >= 2 * secondsInDay) {
    const days = Math.floor(seconds / secondsInDay);
    return days.toLocaleString(language, { style: "unit", unit: "day", unitDisplay: "long" });
  }
  const twoDigits = (value: number) => String(value).padStart(2, "0");
  const hours = Math.floor(seconds / secondsInHour);
  const minutes = Math.floor((seconds % secondsInHour) / 60);
  const start = hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes;
  return `${start}:${twoDigits(seconds % 60)}`;
}
