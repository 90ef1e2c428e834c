// The composer, where a coach makes or edits an item. Its board either sets the position up or takes the moves.

import type { AnalysisSetup, CoachItem } from "#api";
import type { Board } from "../board/board.ts";
import { readTurn, startFEN } from "../board/position.ts";
import { PositionEditor } from "../editor/position-editor.ts";
import { addressedDraft } from "../sets/draft.ts";
import { ItemForm } from "../sets/item-form.ts";
import { MoveEntry } from "../sets/move-entry.ts";
import { keepUnsaved, readUnsaved } from "../sets/unsaved.ts";
import { toastError } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { setAria } from "../site/aria.ts";
import { createBoard } from "../site/board.ts";
import { onPress } from "../site/busy.ts";
import { find } from "../site/dom.ts";

const stored: CoachItem | null = JSON.parse(find("#editor").dataset.item ?? "");
const unsaved = readUnsaved();
const draft = unsaved.content ?? stored ?? addressedDraft();
const settingUp = find("#setting-up");
const done = find("#position-done");
let setup: AnalysisSetup | undefined;

const board: Board = createBoard(
  find("#board"),
  {},
  {
    onMove: (move) => entry.play(move),
    onRefused: (move) => entry.play(move),
    onChange: (fen) => editor.load(fen),
    onPress: (square) => !settingUp.hidden && editor.palette.applyTo(square),
  },
);
const entry: MoveEntry = new MoveEntry(board);
const editor: PositionEditor = new PositionEditor(board, (checked) => {
  setup = checked;
  keepUnsaved({ setup: checked.fen });
  setAria(done, "disabled", checked.defects.length > 0);
});

function setUp(fen: string): void {
  settingUp.hidden = false;
  find("#composing").hidden = true;
  board.set({ movable: "free" });
  void editor.read(fen);
}

function compose(): void {
  editor.stop();
  keepUnsaved({ setup: undefined });
  settingUp.hidden = true;
  find("#composing").hidden = false;
  board.set({ orientation: readTurn(entry.position) });
  entry.show();
}

function turnTo(button: HTMLElement): void {
  button.focus({ preventScroll: true });
  scrollTo(0, 0);
}

find("#flip").addEventListener("click", () => {
  board.set({ orientation: board.orientation === "red" ? "black" : "red" });
});
find("#set-up").addEventListener("click", () => {
  setUp(entry.position);
  turnTo(done);
});
onPress(done, async () => {
  await editor.check(); // the last change may not have been judged yet
  if (setup?.defects.length === 0) {
    await entry.setPosition(setup.fen);
    compose();
    turnTo(find("#board"));
  }
});

async function start(): Promise<void> {
  const { fen = startFEN } = draft;
  const { defects } = await get("/analysis/setup", { query: { fen } });
  const isPossible = defects.length === 0;
  if (isPossible) {
    await entry.load(draft);
  }
  new ItemForm(entry, draft, stored);
  if (draft.fen && isPossible && !unsaved.setup) {
    compose();
  } else {
    setUp(unsaved.setup ?? fen);
  }
}

start().catch(toastError);
