// The composer's board, on which a coach plays an item's moves. The server says which are legal.

import type { AnalysisPosition, CoachItemContent } from "#api";
import type { Board } from "../board/board.ts";
import { type Move, readTurn, startFEN } from "../board/position.ts";
import { toast, toastError } from "../site/announce.ts";
import { ApiError, post } from "../site/api.ts";
import { setAria } from "../site/aria.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { refusalMarks, refusalText } from "../site/refusal.ts";
import { enableSteps, wireStepping } from "../site/stepping.ts";
import { drawLines } from "./line-rows.ts";
import { Lines, movesOf, type Step } from "./lines.ts";

export type Kind = CoachItemContent["kind"];

/** The part of an item that is made on the board. */
export type Moves = Pick<CoachItemContent, "kind" | "fen" | "lead" | "lines" | "remarks">;

export class MoveEntry {
  /** Is called after any change of the moves. */
  onChange = () => {};

  readonly #board: Board;
  readonly #remark = find<HTMLTextAreaElement>("[name=remark]");
  readonly #lines = new Lines();
  /** What the rules say of each position that has been shown, by its FEN. */
  readonly #known = new Map<string, AnalysisPosition>();
  #kind: Kind = "find";
  #start = startFEN;
  /** The moves that are played for the pupil, before the lines. */
  #lead: Step[] = [];

  constructor(board: Board) {
    this.#board = board;
    const lines = this.#lines;
    wireStepping((step) => {
      const plies = { first: 0, previous: lines.ply - 1, next: lines.ply + 1, last: Infinity };
      lines.go(lines.index, this.#takesMoves ? plies[step] : 0);
      this.show();
    });
    this.#onStep("#take-back", () => lines.takeBack());
    this.#onStep("#start-here", ({ fen }) => {
      this.#start = fen;
      this.#lead = [];
      lines.startHere();
      this.#turnBoard();
    });
    addEventListener("online", () => this.show());
    this.#remark.addEventListener("input", () => {
      if (lines.step) {
        lines.step.remark = this.#remark.value;
      }
    });
  }

  /** The position in which the pupil takes over. */
  get position(): string {
    return this.#lead.at(-1)?.fen ?? this.#start;
  }

  get moves(): Moves {
    const common = { kind: this.#kind, fen: this.#start };
    if (this.#kind === "read") {
      const steps = [...this.#lead, ...(this.#lines.all[0] ?? [])];
      return { ...common, lead: movesOf(steps), remarks: steps.map(({ remark }) => remark ?? "") };
    }
    const lines = this.#kind === "find" ? this.#lines.all.map(movesOf) : [];
    return { ...common, lead: movesOf(this.#lead), lines };
  }

  async load({ kind, fen = startFEN, lead = [], lines = [], remarks = [] }: Moves): Promise<void> {
    const isToRead = kind === "read";
    this.#start = fen;
    this.#lead = isToRead ? [] : await describe(fen, lead);
    const given = (isToRead ? [lead] : lines).filter((line) => line.length > 0);
    this.#lines.all = await Promise.all(given.map((line) => describe(this.position, line)));
    for (const [at, step] of this.#lines.shown.entries()) {
      step.remark = remarks[at];
    }
  }

  /** Takes another position, and keeps the lines that can still be played in it. */
  async setPosition(fen: string): Promise<void> {
    if (fen === this.position) {
      return;
    }
    const before = this.#lines.all;
    const replayed = await Promise.all(before.map((line) => replay(fen, line)));
    this.#start = fen;
    this.#lead = [];
    this.#lines.all = replayed.filter((line) => line.length > 0);
    this.#lines.go(0, 0);
    if (this.#lines.all.length < before.length) {
      toast(t("sets.compose.lines-dropped"));
    }
  }

  setKind(kind: Kind): void {
    this.#kind = kind;
    this.#lines.go(0, 0);
    this.#turnBoard();
    this.show();
  }

  /** Adds a move, or has the server say why it is illegal. */
  async play(move: Move): Promise<void> {
    const from = this.#fen;
    this.#board.set({ movable: "none" });
    try {
      const position = await post("/analysis/position", { body: { fen: from, add: [move] } });
      const [step] = position.added;
      if (step && this.#fen === from) {
        this.#known.set(step.fen, position);
        this.#lines.play(step);
        if (this.#kind === "read") {
          this.#lines.promote();
        }
      }
      this.show();
    } catch (error) {
      this.show();
      this.#board.set({ marks: refusalMarks(error, move) });
      toast(refusalText(error, move), "error");
    }
  }

  show(): void {
    this.onChange();
    if (find("#composing").hidden) {
      return; // the board is the position editor's
    }
    const lines = this.#lines;
    const fen = this.#fen;
    const known = this.#known.get(fen);
    this.#board.set({
      fen,
      lastMove: (lines.step ?? this.#lead.at(-1))?.move ?? null,
      check: known?.check ?? false,
      legal: known?.legal ?? [],
      movable: known && this.#takesMoves ? "both" : "none",
      marks: [],
    });
    drawLines(lines, this.#kind === "read", () => this.show());
    enableSteps(lines.ply > 0, lines.ply < lines.shown.length);
    setAria(find("#take-back"), "disabled", !lines.step);
    setAria(find("#start-here"), "disabled", !lines.step);
    setAria(find("#editor"), "busy", !known);
    find("#remark-field").hidden = this.#kind !== "read" || !lines.step;
    this.#remark.value = lines.step?.remark ?? "";
    setText(find("#prompt"), this.#prompt(known));
    if (!known) {
      this.#ask(fen).catch(toastError);
    }
  }

  get #fen(): string {
    return this.#lines.step?.fen ?? this.position;
  }

  get #takesMoves(): boolean {
    return this.#kind === "find" || this.#kind === "read";
  }

  async #ask(fen: string): Promise<void> {
    this.#known.set(fen, await post("/analysis/position", { body: { fen } }));
    if (fen === this.#fen) {
      this.show();
    }
  }

  #prompt(known: AnalysisPosition | undefined): string {
    const { ply, shown } = this.#lines;
    if (this.#kind === "read") {
      return t("sets.prompt.read");
    }
    if (this.#kind !== "find" || shown.length === 0) {
      const name = this.#kind === "find" ? "first" : "game";
      return t(`sets.prompt.${name}-${readTurn(this.position)}`);
    }
    if (known?.legal.length === 0) {
      return t("sets.prompt.mate");
    }
    if (ply < shown.length) {
      return ply % 2 === 0 ? t("sets.prompt.other-answer") : t("sets.prompt.other-reply");
    }
    return ply % 2 === 0 ? t("sets.prompt.go-on") : t("sets.prompt.reply");
  }

  #turnBoard(): void {
    this.#board.set({ orientation: readTurn(this.position) });
  }

  /** Wires a button that acts on the move that is on the board. */
  #onStep(selector: string, action: (step: Step) => void): void {
    find(selector).addEventListener("click", () => {
      if (this.#lines.step) {
        action(this.#lines.step);
        this.show();
      }
    });
  }
}

async function describe(fen: string, add: Move[]): Promise<Step[]> {
  return add.length > 0 ? (await post("/analysis/position", { body: { fen, add } })).added : [];
}

/** Returns a line as it is played in another position, or no moves if it is illegal there. */
async function replay(fen: string, line: Step[]): Promise<Step[]> {
  try {
    const steps = await describe(fen, movesOf(line));
    return steps.map((step, at) => ({ ...step, remark: line[at]?.remark }));
  } catch (error) {
    if (error instanceof ApiError && error.problem.status === 422) {
      return [];
    }
    throw error;
  }
}
