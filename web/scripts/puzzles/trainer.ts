// Plays one puzzle after another. The server judges each move and holds the solution.

import type { PuzzleView } from "#api";
import { readPlacement } from "../board/position.ts";
import { announce, toastError } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { createBoard } from "../site/board.ts";
import { whileBusy } from "../site/busy.ts";
import { find, findAll } from "../site/dom.ts";
import { refusalMarks, refusalText } from "../site/refusal.ts";
import { playSound } from "../site/sound.ts";
import { markStep, showStanding, showTask, showVerdict, type Verdict } from "./sidebar.ts";

const replyMilliseconds = 400;
const showMilliseconds = 900;
const settleMilliseconds = 500;

export class Trainer {
  readonly #board = createBoard(
    find("#board"),
    {},
    {
      onMove: (move, captured) => {
        playSound(captured ? "capture" : "move");
        this.#try(move);
      },
      onRefused: (move) => this.#explainRefusal(move),
    },
  );
  #puzzle: PuzzleView;
  #wasTriedBefore = false;
  #shown = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Grows with each request, so that an answer that has been overtaken is dropped. */
  #requests = 0;

  constructor(puzzle: PuzzleView) {
    this.#puzzle = puzzle;
    this.begin(puzzle);
  }

  begin(puzzle: PuzzleView): void {
    this.#requests++;
    this.#wasTriedBefore = puzzle.attempt !== undefined;
    this.#board.set({ orientation: puzzle.side, movable: puzzle.side });
    this.#accept(puzzle, "start");
    this.#show(0);
  }

  /** Dims Hint and Solution for a moment: they appear under a finger that may press Next again. */
  holdBackHelp(): void {
    const pause = new Promise((resolve) => setTimeout(resolve, settleMilliseconds));
    for (const button of findAll("#solving button")) {
      void whileBusy(button, () => pause);
    }
  }

  hint(): void {
    const body = { moves: this.#ownMoves() };
    this.#whenAnswered(post("/puzzles/{id}/hint", { path: this.#path, body }), (puzzle) => {
      this.#accept(puzzle, "hint");
      this.#show(puzzle.steps.length - 1);
      // Nothing is left in hand, or the usual first tap would put the piece down.
      this.#board.select(null);
      this.#board.set({ marks: [{ square: puzzle.hint ?? "", shape: "ring", tone: "gold" }] });
    });
  }

  giveUp(): void {
    this.#whenAnswered(post("/puzzles/{id}/solution", { path: this.#path }), (puzzle) => {
      const from = this.#puzzle.steps.length;
      this.#accept(puzzle, "shown");
      this.#playOn(from, showMilliseconds);
      find("#next").focus({ preventScroll: true });
    });
  }

  /** Steps through a finished puzzle. */
  step(stride: number): void {
    if (this.#puzzle.over) {
      this.#show(this.#shown + stride);
    }
  }

  #ownMoves(): string[] {
    return this.#puzzle.steps.filter((_, index) => index % 2 === 1).map(({ move }) => move);
  }

  #try(move: string): void {
    const next = this.#puzzle.steps.length;
    this.#board.set({ marks: [] });
    this.#whenAnswered(this.#postMove(move), (puzzle) => {
      if (puzzle.wrong) {
        this.#accept(puzzle, "wrong");
        this.#board.set({ marks: [{ square: move.slice(2), shape: "cross", tone: "red" }] });
        this.#timer = setTimeout(() => this.#show(next - 1), showMilliseconds);
        playSound("refused");
      } else if (puzzle.over) {
        this.#accept(puzzle, "solved");
        this.#show(next);
        playSound("notice");
        find("#next").focus({ preventScroll: true });
      } else {
        this.#accept(puzzle, "right");
        this.#show(next);
        this.#timer = setTimeout(() => this.#playOn(next + 1, 0), replyMilliseconds);
      }
    });
  }

  /** The server says why a move is illegal, and does not count it as a mistake. */
  #explainRefusal(move: string): void {
    playSound("refused");
    if (this.#puzzle.over || this.#puzzle.legal.includes(move)) {
      return;
    }
    const request = this.#requests;
    this.#postMove(move).catch((error) => {
      if (request === this.#requests) {
        showVerdict("refused", this.#puzzle, refusalText(error, move));
        this.#board.set({ marks: refusalMarks(error, move) });
      }
    });
  }

  get #path(): { id: string } {
    return { id: this.#puzzle.id };
  }

  #postMove(move: string): Promise<PuzzleView> {
    const moves = [...this.#ownMoves(), move];
    return post("/puzzles/{id}/moves", { path: this.#path, body: { moves } });
  }

  /** Passes on the answer to a request, unless another was made meanwhile. */
  #whenAnswered(answer: Promise<PuzzleView>, onAnswer: (puzzle: PuzzleView) => void): void {
    const request = ++this.#requests;
    answer.then(
      (puzzle) => request === this.#requests && onAnswer(puzzle),
      (error) => {
        toastError(error);
        this.#show(this.#puzzle.steps.length - 1);
      },
    );
  }

  #accept(puzzle: PuzzleView, verdict: Verdict): void {
    clearTimeout(this.#timer);
    this.#puzzle = puzzle;
    showVerdict(verdict, puzzle);
    showTask(puzzle, (index) => this.#show(index));
    showStanding(puzzle, this.#wasTriedBefore ? 0 : (puzzle.attempt?.ratingChange ?? 0));
  }

  /** Plays the steps from this one to the last, with a pause between. */
  #playOn(index: number, pause: number): void {
    const { steps } = this.#puzzle;
    const [before, step] = steps.slice(index - 1);
    if (!before || !step) {
      return;
    }
    const captures = readPlacement(before.fen).has(step.move.slice(2));
    playSound(captures ? "capture" : "move");
    announce(step.text ?? "");
    this.#show(index);
    this.#timer = setTimeout(() => this.#playOn(index + 1, pause), pause);
  }

  #show(index: number): void {
    const { steps, legal } = this.#puzzle;
    const step = steps[index];
    if (!step) {
      return;
    }
    clearTimeout(this.#timer);
    this.#shown = index;
    const { fen, check, move: lastMove } = step;
    const isLast = index === steps.length - 1;
    this.#board.set({ fen, check, lastMove, legal: isLast ? legal : [], marks: [] });
    markStep(index);
  }
}
