// The tabs that show the moves or the opening explorer. The explorer is asked only while in view.

import { ExplorerPanel } from "../explorer/panel.ts";
import { keepInQuery, readQuery } from "../site/address.ts";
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
}
