// Carries an item from another page to the composer. It travels in the address's fragment, where
// it outlasts a reload and may be longer than a server would take.

import type { CoachItemContent, PuzzleView } from "#api";
import type { Study } from "../analysis/study.ts";
import { readQuery } from "../site/address.ts";
import { post } from "../site/api.ts";
import { leaveFor, onPress } from "../site/busy.ts";
import { find } from "../site/dom.ts";

function addressOf(draft: CoachItemContent): string {
  return `/sets/compose#${encodeURIComponent(JSON.stringify(draft))}`;
}

/** Returns the draft that the page's address holds. It has no position if the coach is to set one up. */
export function addressedDraft(): CoachItemContent {
  try {
    return { kind: "find", ...JSON.parse(decodeURIComponent(location.hash.slice(1))) };
  } catch {
    return { kind: "find", fen: readQuery("fen") ?? undefined };
  }
}

/** Returns the composer's address for a puzzle that has been played to its end. */
export function puzzleDraft({ steps: [start, ...solution] }: PuzzleView): string {
  return addressOf({ kind: "find", fen: start?.fen, lines: [solution.map(({ move }) => move)] });
}

/** Makes the analysis board's button draft an item of the position that is shown. */
export function wireAnalysisDraft(study: Study): void {
  onPress(find("#to-set"), async () => {
    const nodes = study.tree.nodes();
    const tree = study.tree.list();
    // Pupils would see drawings as the commands that hold them.
    tree.comment = study.tree.root.comment;
    tree.nodes = tree.nodes?.map((listed, at) => ({ ...listed, comment: nodes[at + 1]?.comment }));
    const body = { tree, node: nodes.indexOf(study.current) };
    await leaveFor(addressOf(await post("/coach/draft", { body })));
  });
}
