// The progress of the endgame tables, for a review that cannot begin without them.

import type { Review } from "#api";
import { find, setText } from "../site/dom.ts";
import { followTable, waitText } from "../tables/progress.ts";

let stopFollowing: (() => void) | undefined;

/** Takes the review's progress bar over while it waits, and calls `onBuilt` afterwards. */
export function showTablesWait(
  { awaitsTables }: Pick<Review, "awaitsTables">,
  onBuilt: () => void,
): void {
  stopFollowing?.();
  if (!awaitsTables) {
    return;
  }
  stopFollowing = followTable("standard", (status) => {
    if (status.state !== "building") {
      onBuilt();
      return;
    }
    const bar = find<HTMLProgressElement>("#progress progress");
    bar.max = 100;
    bar.value = status.percent ?? 0;
    setText(find("#progress span"), waitText(status));
  });
}
