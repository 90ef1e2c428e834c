// The position editor, and the ways to go on from its position.

import type { AnalysisSetup } from "#api";
import type { Board } from "../board/board.ts";
import { readTurn, startFEN } from "../board/position.ts";
import { PositionEditor } from "../editor/position-editor.ts";
import { addressedSide, flipAndKeep, keepInQuery, readQuery } from "../site/address.ts";
import { setAria } from "../site/aria.ts";
import { createBoard } from "../site/board.ts";
import { find } from "../site/dom.ts";
import { onPreference } from "../site/preferences.ts";

/** The member whose challenge the visitor came from, to set up its position. */
const challenged = readQuery("challenge") ?? "";

const board: Board = createBoard(
  find("#board"),
  { movable: "free", orientation: addressedSide() },
  { onChange: (fen) => editor.load(fen), onPress: (square) => editor.palette.applyTo(square) },
);
const editor: PositionEditor = new PositionEditor(board, showLinks);

function showLinks({ fen, defects, verdict }: AnalysisSetup, wellFormed: boolean): void {
  if (wellFormed) {
    keepInQuery({ fen });
  }
  const possible = defects.length === 0;
  const playable = possible && !verdict;
  const side = readTurn(fen);
  setLink("#analyse", possible, "/analysis", { fen, side: board.orientation });
  setLink("#play-computer", playable, "/", { opponent: "computer", side, fen });
  setLink("#play-friend", playable, "/", { opponent: "friend", side, fen });
  setLink("#challenge", playable, "/lobby", { challenge: challenged, side, fen });
  setLink("#to-set", possible, "/sets/compose", { fen });
}

function setLink(selector: string, open: boolean, path: string, query: Record<string, string>) {
  const link = find<HTMLAnchorElement>(selector);
  setAria(link, "disabled", !open);
  if (open) {
    link.href = `${path}?${new URLSearchParams(query)}`;
  } else {
    link.removeAttribute("href");
  }
}

onPreference("notation", () => editor.check());
find("#flip").addEventListener("click", () => {
  flipAndKeep(board);
  void editor.check();
});

void editor.read(readQuery("fen") ?? startFEN);
