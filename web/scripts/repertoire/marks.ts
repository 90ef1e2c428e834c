// The dots on moves that are in the visitor's repertoires. Their styles are repertoire/marker.css.

import type { RepertoireMarks, SideMarks, Tree } from "#api";
import type { Color } from "../board/position.ts";
import { hasSession, post } from "../site/api.ts";
import { t } from "../site/i18n.ts";

export const sides: readonly Color[] = ["red", "black"];

/** Most visitors have no repertoire, and need not send every move to hear that again. */
let lines: "unknown" | "none" | "changed" = "unknown";

export function noteChange(): void {
  lines = "changed";
}

/** A stranger is not made a guest for this. A board works without marks, so it never fails. */
export async function fetchMarks(tree: () => Tree): Promise<RepertoireMarks> {
  if (!hasSession() || lines === "none") {
    return {};
  }
  try {
    const marks = await post("/repertoire/marks", { body: tree() });
    if (lines === "unknown" && !marks.red && !marks.black) {
      lines = "none";
    }
    return marks;
  } catch {
    return {};
  }
}

/** Returns the sides whose marks pass the test. */
export function sidesWhere(marks: RepertoireMarks, test: (side: SideMarks) => unknown): Color[] {
  return sides.filter((side) => marks[side] && test(marks[side]));
}

/** Gives a move's button a dot for each repertoire that has the move. */
export function drawMark(button: HTMLElement, owners: readonly Color[] = []): void {
  if (owners.length > 0) {
    button.dataset.mine = owners.join(" ");
    button.title = owners.map((side) => t(`repertoire.name.${side}`)).join(", ");
  } else if (button.dataset.mine) {
    delete button.dataset.mine;
    button.removeAttribute("title");
  }
}
