// The arbiter's page. One board first takes a position, and then the moves that repeat.

import type { AnalysisSetup, ArbiterQuestion } from "#api";
import { Hearing } from "../arbiter/hearing.ts";
import { MoveLine, moveTexts } from "../arbiter/move-line.ts";
import { wirePaste } from "../arbiter/paste.ts";
import { RulingsTable } from "../arbiter/rulings.ts";
import { boardAt } from "../arbiter/threat-board.ts";
import type { Board } from "../board/board.ts";
import { type Move, startFEN } from "../board/position.ts";
import { PositionEditor } from "../editor/position-editor.ts";
import { addressedSide, flipAndKeep, keepInQuery, readQuery } from "../site/address.ts";
import { errorText, toast } from "../site/announce.ts";
import { ApiError } from "../site/api.ts";
import { isAria, setAria } from "../site/aria.ts";
import { createBoard } from "../site/board.ts";
import { copyText } from "../site/clipboard.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import { refusalMarks, refusalText } from "../site/refusal.ts";
import { playSound } from "../site/sound.ts";
import { enableSteps, wireStepping } from "../site/stepping.ts";

const page = find("#arbiter");
/** The editor's position, while it is a possible one. */
let possibleFEN: string | undefined;

const board: Board = createBoard(
  find("#board"),
  { orientation: addressedSide() },
  {
    onChange: (fen) => editor.load(fen),
    onPress: (square) => settingUp() && editor.palette.applyTo(square),
    onMove: (move, captured) => {
      playSound(captured ? "capture" : "move");
      void addMove(move);
    },
    onRefused: (move) => !hearing.waiting && addMove(move),
  },
);
const editor: PositionEditor = new PositionEditor(board, positionChecked);
const hearing: Hearing = new Hearing(drawMoves);
const rulings = new RulingsTable(hearing);
const moveLine = new MoveLine(hearing);

function settingUp(): boolean {
  return page.dataset.mode === "position";
}

function setMode(mode: "position" | "moves"): void {
  page.dataset.mode = mode;
  find("#editor").hidden = mode !== "position";
  find("#moves").hidden = mode !== "moves";
}

function showProblem(text: string): void {
  setText(find("#problem"), text);
}

function editPosition(fen: string): void {
  hearing.stop();
  setMode("position");
  board.set({ movable: "free", arrows: [], marks: [] });
  void editor.read(fen);
}

function positionChecked({ fen, defects }: AnalysisSetup, wellFormed: boolean): void {
  possibleFEN = defects.length === 0 ? fen : undefined;
  setAria(find("#go-on"), "disabled", !possibleFEN);
  // The address keeps a line's moves for as long as its position is unchanged.
  if (wellFormed && fen !== (hearing.answer?.fen ?? readQuery("fen"))) {
    keepInQuery({ fen, moves: "", ply: "", rules: "" });
  }
}

function drawMoves(): void {
  const { answer, place, classed } = hearing;
  if (!answer) {
    return;
  }
  editor.stop();
  setMode("moves");
  showProblem("");
  board.set(boardAt(answer, place, classed));
  rulings.draw(answer);
  moveLine.draw(answer);
  find("#waiting").hidden = answer.rulings.length > 0;
  setText(find("#warnings"), answer.warnings?.join(" ") ?? "");
  enableSteps(place.ply > 0, place.ply < answer.moves.length);
  setAria(find("#undo"), "disabled", answer.moves.length === 0);
  keepInQuery({
    game: "",
    library: "",
    example: "",
    fen: answer.fen,
    moves: answer.moves.map(({ move }) => move).join(","),
    ply: answer.moves.length > 0 ? String(place.ply) : "",
    rules: classed ? place.rules : "",
  });
}

/** Changes the moves. The board stays at their end, where the next one is played. */
async function askAbout(moves: string[], fen = hearing.answer?.fen): Promise<void> {
  if (await hearing.ask({ fen, moves })) {
    hearing.go({ ply: Infinity });
  }
}

async function addMove(move: Move): Promise<void> {
  try {
    await askAbout([...hearing.moves, move]);
  } catch (error) {
    drawMoves();
    showProblem(refusalText(error, move));
    board.set({ marks: refusalMarks(error, move) });
  }
}

/** Goes on from the editor. Earlier moves stay if they still fit, as after adding a piece. */
async function startMoves(): Promise<void> {
  try {
    await askAbout(hearing.moves, possibleFEN);
  } catch (error) {
    if (!(error instanceof ApiError && error.problem.code === "illegal-move")) {
      throw error;
    }
    await askAbout([], possibleFEN);
    toast(t("arbiter.dropped"));
  }
  find("#edit").focus({ preventScroll: true });
}

async function judgeText(text: string): Promise<void> {
  const fen = settingUp() ? (possibleFEN ?? board.fen) : hearing.answer?.fen;
  if (await hearing.ask({ fen, text })) {
    hearing.goToPoint();
  }
}

async function openAddress(): Promise<void> {
  const game: ArbiterQuestion | null = JSON.parse(page.dataset.question ?? "null");
  const fen = game?.fen ?? readQuery("fen") ?? startFEN;
  const moves = game?.moves ?? readQuery("moves")?.split(/[, ]/).filter(Boolean) ?? [];
  if (moves.length === 0) {
    editPosition(fen);
    return;
  }
  const ply = Number.parseInt(readQuery("ply") ?? "", 10);
  hearing.place.rules = readQuery("rules") === "wxf" ? "wxf" : "cxa";
  try {
    await hearing.ask({ fen, moves });
    if (Number.isNaN(ply)) {
      hearing.goToPoint();
    } else {
      hearing.go({ ply });
    }
  } catch (error) {
    editPosition(fen);
    showProblem(errorText(error));
  }
}

/** Runs a button's action, unless the button is disabled, and shows its failure. */
function wire(selector: string, action: () => unknown): void {
  const button = find(selector);
  button.addEventListener("click", async () => {
    try {
      await (isAria(button, "disabled") || action());
    } catch (error) {
      showProblem(errorText(error));
    }
  });
}

function step(ply: number): void {
  if (!settingUp()) {
    hearing.go({ ply });
  }
}

async function rewrite(): Promise<void> {
  if (settingUp()) {
    await editor.check();
  } else if (await hearing.ask({ fen: hearing.answer?.fen, moves: hearing.moves })) {
    drawMoves();
  }
}

wire("#go-on", startMoves);
wire("#undo", () => askAbout(hearing.moves.slice(0, -1)));
wire("#edit", () => {
  const fen = hearing.answer?.fen ?? startFEN;
  board.set({ fen });
  editPosition(fen);
  find("#go-on").focus({ preventScroll: true });
});
wire("#flip", () => flipAndKeep(board));
wire("#turn-board", () => flipAndKeep(board));
wire("#copy-link", () => {
  const site = find("#copy-link").dataset.site || location.origin;
  return copyText(new URL(location.pathname + location.search, site).href);
});
wirePaste(() => (hearing.answer ? moveTexts(hearing.answer).join(" ") : ""), judgeText);
wireStepping(
  (to) => {
    const { ply } = hearing.place;
    step({ first: 0, previous: ply - 1, next: ply + 1, last: Infinity }[to]);
  },
  { f: () => flipAndKeep(board) },
);
onPreference("notation", () => rewrite().catch((error) => showProblem(errorText(error))));

void openAddress();
