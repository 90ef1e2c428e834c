// Reads a whole game that is typed or pasted into the dialog.

import type { AnalysisMove, Tree } from "#api";
import { MoveTree } from "../analysis/tree.ts";
import { errorText } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { whileBusy } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { ScoreSheet } from "./sheet.ts";

/** `warn` is told what could not be read. The text stays in the dialog, to be mended. */
export function wirePasting(sheet: ScoreSheet, warn: (text: string) => void): void {
  const dialog = find<HTMLDialogElement>("#paste");
  const read = async () => {
    const text = find<HTMLTextAreaElement>("textarea", dialog).value;
    const body = new Blob([text], { type: "application/octet-stream" });
    const { tree, games, warnings = [] } = await post("/analysis/import", { body });
    if (games) {
      throw new Error(t("sheet.paste.several"));
    }
    if (!tree || pieces(tree.fen) !== pieces(sheet.startFEN)) {
      throw new Error(t("sheet.paste.other_start"));
    }
    const plies = mainLine(tree);
    if (plies.length === 0) {
      throw new Error(warnings[0] ?? t("sheet.paste.no_moves"));
    }
    sheet.replace(plies);
    dialog.close();
    if (warnings[0]) {
      warn(warnings[0]);
    }
  };
  find("#paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const problem = find("#paste-problem");
    setText(problem, "");
    whileBusy(find("#read-pasted"), read).catch((error) => setText(problem, errorText(error)));
  });
}

/** The part of a FEN that says what stands where, and who is to move. */
function pieces(fen: string): string {
  return fen.split(" ", 2).join(" ");
}

function mainLine(tree: Tree): AnalysisMove[] {
  const plies: AnalysisMove[] = [];
  for (let node = new MoveTree(tree).root.children[0]; node; node = node.children[0]) {
    plies.push(node);
  }
  return plies;
}
