// The way to another engine's review of the same game, if the site has external engines.

import type { Review } from "#api";
import { toastError } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { t } from "../site/i18n.ts";

const chooser = document.querySelector<HTMLSelectElement>("#review-engine");
let shown: Review | undefined;

/** Says who made a review, unless there could be no doubt. */
export function describeReviewer({ engine }: Review): string {
  return engine || chooser ? t("engines.reviewed_by", { Name: engine ?? t("site.name") }) : "";
}

export function drawEngineChoice(review: Review): void {
  if (chooser && shown?.id !== review.id) {
    shown = review;
    reset(chooser);
  }
}

function reset(select: HTMLSelectElement): void {
  select.value = shown?.engine ?? "";
  select.disabled = !shown;
}

chooser?.addEventListener("change", async () => {
  chooser.disabled = true;
  try {
    const { id } = await post("/reviews", { body: { review: shown?.id, engine: chooser.value } });
    await leaveFor(`/review/${id}${location.search}`);
  } catch (error) {
    toastError(error);
  }
  reset(chooser);
});
