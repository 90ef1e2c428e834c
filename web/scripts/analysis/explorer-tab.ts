// The tabs that show the moves or the opening explorer. The explorer is asked only while in view.

import { ExplorerPanel } from "../explorer/panel.ts";
import { keepInQuery, readQuery } from "../site/address.ts";
import { setAria } from "../site/aria.ts";
import { find, findAll } from "../site/dom.ts";
import type { Study } from "./study.ts";
import type { StudyBoard } from "./study-board.ts";
import type { TreeView } from "./tree-view.ts";

export function wireExplorerTab(study: Study, board: StudyBoard, moves: TreeView): ExplorerPanel {
  const root = find("#explorer");
  const explorer = new ExplorerPanel(root, {
    onMove: (move) => board.play(move),
    onHover: (move) => board.pointAt(move),
  });
  const explore = () => root.hidden || showLine(explorer, study);
  const tabs = findAll("[data-view]");
  const showTab = () => {
    const chosen = readQuery("view") === "explorer" ? "explorer" : "moves";
    for (const tab of tabs) {
      setAria(tab, "pressed", tab.dataset.view === chosen);
      find(`#${tab.dataset.view}`).hidden = tab.dataset.view !== chosen;
    }
    find(".study-board").classList.toggle("explorer-board", chosen === "explorer");
  };
  showTab();
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      keepInQuery({ view: tab.dataset.view === "explorer" ? "explorer" : "" });
      showTab();
      moves.reveal();
      explore();
    });
  }
  study.on(["place"], explore);
  return explorer;
}

/** Beyond this many moves, an address would be too long to hold them. */
const longestLine = 500;

/** An opening is named by the order of its moves, so the position alone will not do. */
function showLine(explorer: ExplorerPanel, { tree, current }: Study): void {
  const { moves = [] } = tree.lineTo(current);
  if (moves.length <= longestLine) {
    explorer.show(tree.root.fen, moves);
  } else {
    explorer.show(current.fen);
  }
}
