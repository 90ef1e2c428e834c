// The analysis board's repertoire card, and the marks on those of its moves that are in one.

import type { ExplorerPanel } from "../explorer/panel.ts";
import { Marker } from "../repertoire/marker.ts";
import { fetchMarks, sides, sidesWhere } from "../repertoire/marks.ts";
import { onPress } from "../site/busy.ts";
import { coalesce } from "../site/coalesce.ts";
import { find } from "../site/dom.ts";
import type { Study } from "./study.ts";
import type { StudyBoard } from "./study-board.ts";
import type { TreeView } from "./tree-view.ts";

export function wireRepertoire(
  study: Study,
  board: StudyBoard,
  moves: TreeView,
  explorer: ExplorerPanel,
): void {
  const bareTree = () => {
    const { fen, nodes = [] } = study.tree.list();
    return { fen, nodes: nodes.map(({ parent, move }) => ({ parent, move })) };
  };
  const markTree = coalesce(async () => {
    const nodes = study.tree.nodes().slice(1);
    const marks = await fetchMarks(bareTree);
    const owners = (at: number) => sidesWhere(marks, (side) => side.nodes[at]);
    moves.markMine(new Map(nodes.map((node, at) => [node, owners(at)])));
  });
  const marker = new Marker({
    onMove: (move) => board.play(move),
    onMarks: (ownersOf) => explorer.markMine(ownersOf),
    onChange: markTree,
  });
  for (const side of sides) {
    onPress(find(`[data-adds="${side}"]`), () => marker.changes.add(side, bareTree()));
  }
  study.on(["tree"], () => {
    find("#add-tree").hidden = study.tree.root.children.length === 0;
    markTree();
  });
  study.on(["place"], () => {
    const line = study.tree.lineTo(study.current);
    marker.show(line.fen, line.moves);
  });
}
