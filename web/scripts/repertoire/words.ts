// How the drill stands, in words.

import type { RepertoireSummary } from "#api";
import { formatMoment } from "../club/words.ts";
import { t } from "../site/i18n.ts";

/** Says why there is nothing to drill, and when there will be. */
export function whyNothingWaits({ nextDue }: RepertoireSummary): string {
  if (!nextDue) {
    return t("repertoire.drill.no_positions");
  }
  const when = t("repertoire.drill.next_due", { Time: formatMoment(nextDue) });
  return `${t("repertoire.drill.nothing_due")} ${when}`;
}

/** Says why some lines are left out, or nothing if none is. */
export function whyWithheld({ withheld }: RepertoireSummary): string {
  return withheld ? `${t("repertoire.lines.withheld")} ${withheld}` : "";
}
