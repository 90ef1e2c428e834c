// The bar beside the board, filled by each side's winning chances.

import { find } from "../site/dom.ts";
import { formatPercent, t } from "../site/i18n.ts";

/** Shows the share of the point that Red can expect, or greys the bar out. */
export function showChance(chance: number | undefined): void {
  const bar = find("#eval-bar");
  bar.classList.toggle("idle", chance === undefined);
  if (chance !== undefined) {
    bar.style.setProperty("--red-share", String(chance));
  }
  bar.title = t("analysis.chance", { Share: chance === undefined ? "?" : formatPercent(chance) });
  bar.setAttribute("aria-label", bar.title);
}
