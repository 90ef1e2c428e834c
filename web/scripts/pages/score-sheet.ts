// The page on which the moves of a game from a real board are added or corrected.

import type { GameView } from "#api";
import type { Mark } from "../board/board.ts";
import { watchDockSize } from "../game/dock-size.ts";
import { MoveList } from "../game/move-list.ts";
import { wirePasting } from "../sheet/pasting.ts";
import { ScoreSheet } from "../sheet/sheet.ts";
import { addressedSide, flipAndKeep } from "../site/address.ts";
import { errorText, toastError } from "../site/announce.ts";
import { setAria } from "../site/aria.ts";
import { createBoard } from "../site/board.ts";
import { leaveFor, onPress } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import { refusalMarks, refusalText } from "../site/refusal.ts";
import { playSound } from "../site/sound.ts";
import { showTypingHelp } from "../site/typing-help.ts";

const game: GameView = JSON.parse(find("#sheet").dataset.game ?? "");
const sheet = new ScoreSheet(game, draw);
const moves = new MoveList(sheet, sheet);
const board = createBoard(
  find("#board"),
  { movable: "both", orientation: addressedSide(game.players.you) },
  {
    onMove: (move) => play(move),
    // The legal moves may not have arrived yet, and only the server can say why not.
    onRefused: (move) => play(move),
  },
);

/** A fault, which is shown for as long as its position is. */
let fault: { text: string; marks: Mark[]; fen: string } | undefined;

function draw(): void {
  const { shownFEN, position } = sheet;
  if (fault?.fen !== shownFEN) {
    fault = undefined;
  }
  const last = sheet.plies[sheet.shownPly - 1];
  board.set({
    fen: shownFEN,
    lastMove: last?.move ?? null,
    check: last?.check ?? false,
    legal: position?.legal ?? [],
    marks: fault?.marks ?? [],
  });
  moves.draw();
  for (const side of ["red", "black"]) {
    find(`#player-${side}`).dataset.place = side === board.orientation ? "below" : "above";
  }
  find("#status").dataset.tone = fault ? "error" : "plain";
  setText(find("#status .detail"), fault?.text ?? position?.verdict ?? t("sheet.advice"));
  setAria(find("#remove"), "disabled", sheet.plies.length === 0);
}

function showFault(text: string, marks: Mark[] = []): void {
  fault = { text, marks, fen: sheet.shownFEN };
  playSound("refused");
  draw();
}

/** Resolves to whether the move was accepted. */
async function play(move: string, typed = false): Promise<boolean> {
  try {
    await sheet.play(move, typed);
    playSound("move");
    return true;
  } catch (error) {
    const byHand = typed ? undefined : move;
    showFault(refusalText(error, byHand), refusalMarks(error, byHand));
    return false;
  }
}

const typedMove = find<HTMLInputElement>("#typed-move input");
find("#typed-move").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typedMove.value.trim();
  typedMove.value = "";
  if (text !== "" && !(await play(text, true))) {
    typedMove.value ||= text;
  }
});
find("#flip").addEventListener("click", () => {
  flipAndKeep(board);
  draw();
});
find("#remove").addEventListener("click", () => sheet.removeLast());
onPress(find("#save"), async () => {
  if (await sheet.save().catch((error) => showFault(errorText(error)))) {
    await leaveFor(`/game/${game.id}`, "replace");
  }
});
addEventListener("beforeunload", (event) => {
  if (sheet.unsaved) {
    event.preventDefault();
  }
});
onPreference("notation", () => sheet.respell().catch(toastError));

watchDockSize();
showTypingHelp();
wirePasting(sheet, showFault);
sheet.browse(sheet.shownPly);
