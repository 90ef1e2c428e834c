// Draws conditional moves as a tree of "if this, then that", in which lines share their beginnings.

import type { Move } from "../board/position.ts";
import { html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { Line } from "./conditionals.ts";

/** Beyond this many plies only a fork is indented, or a long line would leave a phone's screen. */
const indentedPlies = 8;

/** What the viewer can do with a branch, which is given by all the moves up to its reply. */
export interface BranchActions {
  show(branch: Move[]): void;
  remove(branch: Move[]): void;
}

/** Returns a list of the branches that part after so many plies, which the lines all share. */
export function conditionalTree(lines: Line[], actions: BranchActions, ply = 0): HTMLElement {
  const branches = new Map<Move, Line[]>();
  for (const line of lines) {
    const move = line.moves[ply];
    if (move) {
      branches.set(move, [...(branches.get(move) ?? []), line]);
    }
  }
  const list = html("ul", {});
  list.classList.toggle("indented", ply > 0 && (ply <= indentedPlies || branches.size > 1));
  for (const branch of branches.values()) {
    const item = html("li", {}, branchRow(branch[0] as Line, ply, actions));
    if (branch.some(({ moves }) => moves.length > ply + 2)) {
      item.append(conditionalTree(branch, actions, ply + 2));
    }
    list.append(item);
  }
  return list;
}

function branchRow({ moves, texts }: Line, ply: number, actions: BranchActions): HTMLElement {
  const branch = moves.slice(0, ply + 2);
  const names = { Move: texts[ply] ?? "", Reply: texts[ply + 1] ?? "" };
  const show = html("button", { class: "button quiet" }, t("planning.conditionals.pair", names));
  show.addEventListener("click", () => actions.show(branch));
  const label = t("planning.conditionals.remove", { Move: names.Move });
  const remove = html(
    "button",
    { class: "button quiet square", "aria-label": label, title: label },
    icon("trash"),
  );
  remove.addEventListener("click", () => actions.remove(branch));
  return html("div", { class: "branch" }, show, remove);
}
