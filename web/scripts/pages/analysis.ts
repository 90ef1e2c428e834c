// The analysis board. Each part listens to the study, and changes it.

import type { AnalysisEntry, Tree } from "#api";
import { addressedNode, keepAddress } from "../analysis/address.ts";
import { deleteMove, wireAnnotations } from "../analysis/annotations.ts";
import { wireDetails } from "../analysis/details.ts";
import { EndgamePanel } from "../analysis/endgame-panel.ts";
import { EnginePanel } from "../analysis/engine-panel.ts";
import { wireExplorerTab } from "../analysis/explorer-tab.ts";
import { GameLoader } from "../analysis/game-loader.ts";
import { wireOpening } from "../analysis/opening.ts";
import { wireRepertoire } from "../analysis/repertoire.ts";
import { wireSavedList } from "../analysis/saved-list.ts";
import { wireSharing } from "../analysis/sharing.ts";
import { Study } from "../analysis/study.ts";
import { StudyBoard } from "../analysis/study-board.ts";
import { TreeView } from "../analysis/tree-view.ts";
import { wireUndo } from "../analysis/undo.ts";
import { wireAnalysisDraft } from "../sets/draft.ts";
import { addressedSide, flipAndKeep, keepInQuery } from "../site/address.ts";
import { toastError } from "../site/announce.ts";
import { find } from "../site/dom.ts";
import { onPreference } from "../site/preferences.ts";
import { wireStepping } from "../site/stepping.ts";
import { showTypingHelp } from "../site/typing-help.ts";

const page = find("#analysis");
const tree: Tree = JSON.parse(page.dataset.tree ?? "");
const saved: AnalysisEntry | null = JSON.parse(page.dataset.saved ?? "");
const side = addressedSide(page.dataset.side);
if (side === "black") {
  // A saved analysis no longer knows the game that chose the side.
  keepInQuery({ side });
}

const study = new Study(tree, saved ?? undefined);
const view = new StudyBoard(study, side);
const engine = new EnginePanel(study, view);
new EndgamePanel(study, view);
new GameLoader(study);
const moves = new TreeView(study);
wireRepertoire(study, view, moves, wireExplorerTab(study, view, moves));
wireAnnotations(study);
wireUndo(study);
wireDetails(study, view.board);
wireOpening(study);
wireSharing(study);
wireSavedList(study);
wireAnalysisDraft(study);
keepAddress(study);

showTypingHelp();
const typedMove = find<HTMLInputElement>("#typed-move input");
find("#typed-move").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typedMove.value.trim();
  if (text !== "" && (await view.play(text, true)) && typedMove.value.trim() === text) {
    typedMove.value = "";
  }
});
page.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && target instanceof HTMLElement && target.matches("input, textarea")) {
    target.blur();
  }
});

find("#flip").addEventListener("click", () => flipAndKeep(view.board));
wireStepping((step) => study.step(step), {
  ArrowUp: () => study.switchVariation(-1),
  ArrowDown: () => study.switchVariation(1),
  Delete: () => deleteMove(study),
  b: () => find("#board").focus(),
  c: () => find("#comment").focus(),
  e: () => engine.toggle(),
  f: () => flipAndKeep(view.board),
  g: () => engine.playBest(),
  m: () => typedMove.focus(),
});
onPreference("notation", () => study.refreshMoveTexts().catch(toastError));

study.start(addressedNode(study.tree));
