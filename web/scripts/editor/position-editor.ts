// Sets up a position on a board. The server says what is wrong with it, after every change.

import type { AnalysisSetup } from "#api";
import type { Board, Mark } from "../board/board.ts";
import { readTurn, startFEN } from "../board/position.ts";
import { errorText } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { setAria } from "../site/aria.ts";
import { copyText } from "../site/clipboard.ts";
import { find, findAll, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { nameMarks } from "../site/refusal.ts";
import { Palette } from "./palette.ts";

const generalsOnly = "4k4/9/9/9/9/9/9/9/9/3K5 w - - 0 1";

/** Hears of each position. `wellFormed` is false for text that is no FEN. */
type Listener = (setup: AnalysisSetup, wellFormed: boolean) => void;

/** Works the template "position-editor", inside the element with the id "editor". */
export class PositionEditor {
  readonly palette: Palette;
  readonly #board: Board;
  readonly #onChecked: Listener;
  readonly #field = find<HTMLInputElement>("#fen");
  readonly #turnChoices = findAll<HTMLInputElement>("[name=turn]");
  #checking = new AbortController();

  constructor(board: Board, onChecked: Listener) {
    this.#board = board;
    this.#onChecked = onChecked;
    this.palette = new Palette(board);
    for (const choice of this.#turnChoices) {
      const letter = choice.value === "red" ? "w" : "b";
      choice.addEventListener("change", () =>
        this.load(board.fen.replace(/ [wb] /, ` ${letter} `)),
      );
    }
    this.#field.addEventListener("input", () => this.check());
    find("#copy-fen").addEventListener("click", () => copyText(this.#field.value));
    find("#reset").addEventListener("click", () => this.load(startFEN));
    find("#clear").addEventListener("click", () => this.load(generalsOnly));
    find("#mirror").addEventListener("click", () => this.load(mirrored(board.fen)));
  }

  /** Shows a FEN that is known to be well formed. */
  load(fen: string): void {
    this.#showPieces(fen);
    void this.read(fen);
  }

  /** Shows the position in any text, once the server has read it. */
  read(text: string): Promise<void> {
    this.#field.value = text;
    return this.check();
  }

  /** Asks again about the position, whose faults are worded in the visitor's notation. */
  async check(): Promise<void> {
    this.stop();
    const { signal } = this.#checking;
    const fen = this.#field.value;
    setAria(find("#editor"), "busy", true);
    try {
      const setup = await get("/analysis/setup", { query: { fen: fen.trim() || "-" }, signal });
      this.#showPieces(setup.fen);
      this.#showVerdict(setup, true);
    } catch (error) {
      if (!signal.aborted) {
        const defects = [{ cause: "", text: errorText(error), squares: [] }];
        this.#showVerdict({ fen, defects }, false);
      }
    }
  }

  /** Drops the answer that is on its way, so that the board is free for other uses. */
  stop(): void {
    this.#checking.abort();
    this.#checking = new AbortController();
  }

  #showPieces(fen: string): void {
    this.#board.set({ fen });
    for (const choice of this.#turnChoices) {
      choice.checked = choice.value === readTurn(fen);
    }
  }

  #showVerdict(setup: AnalysisSetup, wellFormed: boolean): void {
    const { defects, verdict } = setup;
    const possible = defects.length === 0;
    const note = find("#verdict");
    note.className = `notice ${possible ? "good" : "error"}`;
    const faults = html("ul", {}, ...defects.map(({ text }) => html("li", {}, text)));
    note.replaceChildren(possible ? (verdict ?? t("editor.possible")) : faults);
    const squares = defects.flatMap((defect) => defect.squares);
    const rings = squares.map((square): Mark => ({ square, shape: "ring", tone: "red" }));
    this.#board.set({ marks: [...rings, ...defects.flatMap(({ text }) => nameMarks(text))] });
    setAria(find("#editor"), "busy", false);
    this.#onChecked(setup, wellFormed);
  }
}

function mirrored(fen: string): string {
  const mirrorRank = (rank: string) => [...rank].reverse().join("");
  return fen.replace(/^\S+/, (placement) => placement.split("/").map(mirrorRank).join("/"));
}
