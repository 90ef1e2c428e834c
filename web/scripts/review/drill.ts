// "Retry my mistakes": the position before each one, until a sound move is found.

import type { Review, ReviewMove } from "#api";
import { showChance } from "../analysis/eval-bar.ts";
import { numbered } from "../analysis/words.ts";
import type { Board } from "../board/board.ts";
import type { Color, Move } from "../board/position.ts";
import { post } from "../site/api.ts";
import { sideName } from "../site/board-words.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { refusalMarks, refusalText } from "../site/refusal.ts";
import { playSound } from "../site/sound.ts";
import { faultsOf, fenAt } from "./faults.ts";
import { grades } from "./grades.ts";

interface Session {
  review: Review;
  side: Color;
  plies: number[];
  done: number;
  solved: number;
}

export class Drill {
  readonly #board: Board;
  readonly #onEnd: () => void;
  #session: Session | undefined;
  /** Aborted when the exercise changes, so that a late answer is not shown in the next. */
  #exercise = new AbortController();
  #legal: Move[] = [];

  constructor(board: Board, onEnd: () => void) {
    this.#board = board;
    this.#onEnd = onEnd;
    find("#drill-solution").addEventListener("click", () => this.#showSolution());
    find("#drill-next").addEventListener("click", () => this.#next());
    find("#drill-stop").addEventListener("click", () => this.stop());
  }

  get active(): boolean {
    return this.#session !== undefined;
  }

  /** Drills a side's mistakes and blunders, or its inaccuracies if it made nothing worse. */
  start(review: Review, side: Color): void {
    const serious = faultsOf(review, ["mistake", "blunder"], side);
    const plies = serious.length > 0 ? serious : faultsOf(review, grades, side);
    this.#session = { review, side, plies, done: 0, solved: 0 };
    find("#review").dataset.mode = "drill";
    this.#board.set({ orientation: side });
    showChance(undefined);
    this.#startExercise();
    find("#drill").focus({ preventScroll: true });
    find("#board").scrollIntoView({ block: "nearest" });
  }

  stop(): void {
    this.#exercise.abort();
    this.#session = undefined;
    find("#review").dataset.mode = "walk";
    this.#onEnd();
  }

  async attempt(move: Move): Promise<void> {
    const session = this.#session;
    if (!session) {
      return;
    }
    const { signal } = this.#exercise;
    this.#board.set({ movable: "none", arrows: [], marks: [] });
    this.#say(t("review.retry.judging"));
    try {
      const judged = await post("/reviews/{id}/attempts", {
        path: { id: session.review.id },
        body: { ply: this.#ply - 1, move },
        signal,
      });
      if (judged.grade) {
        const reason = judged.reason ?? "";
        this.#refuse(t("review.retry.wrong", { Move: judged.text, Reason: reason }));
      } else {
        session.solved++;
        this.#accept(judged);
      }
    } catch (error) {
      if (!signal.aborted) {
        this.#refuse(refusalText(error, move));
        this.#board.set({ marks: refusalMarks(error, move) });
      }
    }
  }

  get #ply(): number {
    return this.#session?.plies[this.#session.done] ?? 0;
  }

  get #fault(): ReviewMove | undefined {
    return this.#session?.review.moves[this.#ply - 1];
  }

  #startExercise(): void {
    const session = this.#session;
    const fault = this.#fault;
    if (!session || !fault) {
      return;
    }
    const { review, side, plies, done } = session;
    this.#resetExercise();
    setText(
      find("#drill-count"),
      t("review.retry.count", { Number: done + 1, Total: plies.length }),
    );
    const task = { Move: numbered(fault), Side: sideName(side) };
    setText(find("#drill-task"), t("review.retry.task", task));
    this.#say("");
    this.#offer("open");
    this.#legal = [];
    this.#showExercise();

    const fen = fenAt(review, this.#ply - 1);
    post("/analysis/position", { body: { fen }, signal: this.#exercise.signal }).then(
      ({ legal }) => {
        this.#legal = legal;
        this.#board.set({ legal });
      },
      () => undefined, // without them a move is still judged, and reports what is wrong
    );
  }

  #showExercise(): void {
    const session = this.#session;
    const fault = this.#fault;
    if (session && fault) {
      const before = session.review.moves[this.#ply - 2];
      this.#board.set({
        fen: fenAt(session.review, this.#ply - 1),
        lastMove: before?.move ?? null,
        check: before?.check ?? false,
        movable: session.side,
        legal: this.#legal,
        arrows: [{ move: fault.move, tone: "red", faint: true }],
      });
    }
  }

  #refuse(text: string): void {
    playSound("refused");
    this.#say(text, "error");
    this.#showExercise();
  }

  #accept({ fen, move, check = false, text, best }: ReviewMove): void {
    playSound("notice");
    this.#board.set({ fen, lastMove: move, check });
    const message = best?.[0]?.move === move ? "review.retry.best" : "review.retry.good";
    this.#say(t(message, { Move: text, Best: best?.[0]?.text ?? "" }), "good");
    this.#offer("closed");
  }

  #showSolution(): void {
    const [first, ...rest] = this.#fault?.best ?? [];
    if (first) {
      this.#resetExercise();
      this.#showExercise();
      this.#board.set({ movable: "none", arrows: [{ move: first.move }] });
      const line = [numbered(first), ...rest.map(({ text }) => text)].join(" ");
      this.#say(t("review.retry.shown", { Line: line }));
      this.#offer("closed");
    }
  }

  #next(): void {
    const session = this.#session;
    if (session && ++session.done < session.plies.length) {
      this.#startExercise();
    } else if (session) {
      this.#resetExercise();
      this.#board.set({ movable: "none", arrows: [] });
      setText(find("#drill-count"), "");
      setText(find("#drill-task"), "");
      this.#say(t("review.retry.score", { Solved: session.solved, Total: session.done }), "good");
      this.#offer("over");
      find("#drill-stop").focus();
    }
  }

  #resetExercise(): void {
    this.#exercise.abort();
    this.#exercise = new AbortController();
    this.#board.set({ marks: [] });
  }

  #offer(stage: "open" | "closed" | "over"): void {
    find("#drill-solution").hidden = stage !== "open";
    const next = find("#drill-next");
    next.hidden = stage === "over";
    next.classList.toggle("primary", stage === "closed");
    setText(next, t(stage === "open" ? "review.retry.skip" : "review.retry.next"));
  }

  #say(text: string, tone = ""): void {
    const note = find("#drill-note");
    note.className = `notice ${tone}`;
    setText(note, text);
  }
}
