// The tabs that show the moves or the opening explorer. The explorer is asked only while in view.

import { ExplorerPanel } from "../explorer/panel.ts";
import { setAria } from "../site/aria.ts";
import { find, findAll } from "../site/dom.ts";
import type { Study } from "./study.ts";
import type { StudyBoard } from "./study-board.ts";
import type { TreeView } from "./tree-view.ts";

export function wireExplorerTab(study: Study, board: StudyBoard, moves: TreeView): void {
  const root = find("#explorer");
  const explorer = new ExplorerPanel(root, {
    onMove: (move) => board.play(move),
    onHover: (move) => board.pointAt(move),
  });
  const explore = () => root.hidden || explorer.show(study.current.fen);
  const tabs = findAll("[data-view]");
  for (const chosen of tabs) {
    chosen.addEventListener("click", () => {
      for (const tab of tabs) {
        setAria(tab, "pressed", tab === chosen);
        find(`#${tab.dataset.view}`).hidden = tab !== chosen;
      }
      moves.reveal();
      explore();
    });
  }
  study.on(["place"], explore);
}
