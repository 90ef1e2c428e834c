import { findAll, setText } from "../site/dom.ts";
import { language } from "../site/i18n.ts";

/** Writes each `[data-moment]`, which holds Unix milliseconds, in the reader's own time zone. */
export function drawMoments(): void {
  for (const element of findAll("[data-moment]")) {
    const moment = new Date(Number(element.dataset.moment));
    setText(element, moment.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }));
  }
}
