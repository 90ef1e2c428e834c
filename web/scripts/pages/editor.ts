// The position editor. The server says what is wrong with a position, after every change.

import type { AnalysisSetup } from "#api";
import type { Board, Mark } from "../board/board.ts";
import { readTurn, startFEN } from "../board/position.ts";
import { Palette } from "../editor/palette.ts";
import { addressedSide, flipAndKeep, keepInQuery } from "../site/address.ts";
import { errorText } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { setAria } from "../site/aria.ts";
import { createBoard } from "../site/board.ts";
import { copyText } from "../site/clipboard.ts";
import { find, findAll, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import { nameMarks } from "../site/refusal.ts";

const generalsOnly = "4k4/9/9/9/9/9/9/9/9/3K5 w - - 0 1";

const fenField = find<HTMLInputElement>("#fen");
const turnChoices = findAll<HTMLInputElement>("[name=turn]");
/** The member whose challenge the visitor came from, to set up its position. */
const challenged = new URLSearchParams(location.search).get("challenge") ?? "";
let checking = new AbortController();

const board: Board = createBoard(
  find("#board"),
  { movable: "free", orientation: addressedSide() },
  { onChange: load, onPress: (square) => palette.applyTo(square) },
);
const palette: Palette = new Palette(board);

/** Shows a FEN that is known to be well formed. */
function load(fen: string): void {
  fenField.value = fen;
  showPieces(fen);
  void check(fen);
}

function showPieces(fen: string): void {
  board.set({ fen });
  for (const choice of turnChoices) {
    choice.checked = choice.value === readTurn(fen);
  }
}

async function check(fen: string): Promise<void> {
  checking.abort();
  checking = new AbortController();
  const { signal } = checking;
  setAria(find("#editor"), "busy", true);
  try {
    const setup = await get("/analysis/setup", { query: { fen: fen.trim() || "-" }, signal });
    showPieces(setup.fen);
    showVerdict(setup);
    keepInQuery({ fen: setup.fen });
  } catch (error) {
    if (!signal.aborted) {
      showVerdict({ fen, defects: [{ cause: "", text: errorText(error), squares: [] }] });
    }
  }
}

function showVerdict({ fen, defects, verdict }: AnalysisSetup): void {
  const possible = defects.length === 0;
  const note = find("#verdict");
  note.className = `notice ${possible ? "good" : "error"}`;
  const faults = html("ul", {}, ...defects.map(({ text }) => html("li", {}, text)));
  note.replaceChildren(possible ? (verdict ?? t("editor.possible")) : faults);
  const squares = defects.flatMap((defect) => defect.squares);
  const rings = squares.map((square): Mark => ({ square, shape: "ring", tone: "red" }));
  board.set({ marks: [...rings, ...defects.flatMap(({ text }) => nameMarks(text))] });

  const playable = possible && !verdict;
  const side = readTurn(fen);
  setLink("#analyse", possible, "/analysis", { fen, side: board.orientation });
  setLink("#play-computer", playable, "/", { opponent: "computer", side, fen });
  setLink("#play-friend", playable, "/", { opponent: "friend", side, fen });
  setLink("#challenge", playable, "/lobby", { challenge: challenged, side, fen });
  setAria(find("#editor"), "busy", false);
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

function mirrored(fen: string): string {
  const mirrorRank = (rank: string) => [...rank].reverse().join("");
  return fen.replace(/^\S+/, (placement) => placement.split("/").map(mirrorRank).join("/"));
}

for (const choice of turnChoices) {
  const letter = choice.value === "red" ? "w" : "b";
  choice.addEventListener("change", () => load(board.fen.replace(/ [wb] /, ` ${letter} `)));
}
fenField.addEventListener("input", () => check(fenField.value));
onPreference("notation", () => check(fenField.value));
find("#copy-fen").addEventListener("click", () => copyText(fenField.value));
find("#reset").addEventListener("click", () => load(startFEN));
find("#clear").addEventListener("click", () => load(generalsOnly));
find("#mirror").addEventListener("click", () => load(mirrored(board.fen)));
find("#flip").addEventListener("click", () => {
  flipAndKeep(board);
  void check(fenField.value);
});

fenField.value = new URLSearchParams(location.search).get("fen") ?? startFEN;
void check(fenField.value);
