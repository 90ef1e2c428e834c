// The trainer's board and list of moves, which show one step of an attempt at a time.

import type { ExerciseStep } from "#api";
import { type Move, readPlacement, target } from "../board/position.ts";
import type { Arrow, Mark } from "../board/state.ts";
import { announce } from "../site/announce.ts";
import { setAria } from "../site/aria.ts";
import { createBoard } from "../site/board.ts";
import { describeMove } from "../site/board-words.ts";
import { find, html, icon, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { playSound } from "../site/sound.ts";
import { markCurrent } from "../site/stepping.ts";
import { isOver, type Standing } from "./exercise.ts";

export class Stage {
  readonly #board;
  readonly #line = find("#line");
  readonly #ownArrows: Arrow[];
  #view: Standing | undefined;
  /** The view's steps, and after them those of a slip. */
  #steps: ExerciseStep[] = [];
  #shown = 0;
  #isLocked = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #onRest: (() => void) | undefined;

  /** `onMove` also hears of illegal moves, which only the server can explain. */
  constructor(onMove: (move: Move) => void, ownArrows: Arrow[] = []) {
    this.#ownArrows = ownArrows;
    this.#board = createBoard(
      find("#board"),
      { fen: "9/9/9/9/9/9/9/9/9/9 w" },
      {
        onMove: (move, captured) => {
          playSound(captured ? "capture" : "move");
          onMove(move);
        },
        onRefused: onMove,
      },
    );
  }

  /** Takes a new view, and shows its last step unless another is given. */
  present(view: Standing, step = view.steps.length - 1, marks: Mark[] = []): void {
    this.#view = view;
    this.#steps = [...view.steps, ...(view.slip ?? [])];
    this.#isLocked = false;
    this.#onRest = undefined;
    this.#board.set({ orientation: view.side });
    this.#drawLine(view);
    const isStepped = view.kind === "read" && view.steps.length > 1;
    find("#stepper").hidden = !isStepped;
    find("#trainer").toggleAttribute("data-stepped", isStepped);
    this.#show(step, marks);
  }

  /** Leaves the board as it is, and takes no move until the next view. */
  lock(): void {
    clearTimeout(this.#timer);
    this.#isLocked = true;
    this.#board.set({ movable: "none", arrows: [] });
  }

  /** Plays the remaining steps with a pause before each. `onRest` runs when that ends or is cut short. */
  playOn(pause: number, onRest?: () => void): void {
    const before = this.#steps[this.#shown];
    const move = this.#view?.steps[this.#shown + 1]?.move;
    if (!before || !move) {
      this.#onRest = undefined;
      onRest?.();
      return;
    }
    this.#onRest = onRest;
    this.#timer = setTimeout(() => {
      const placement = readPlacement(before.fen);
      playSound(placement.has(target(move)) ? "capture" : "move");
      announce(describeMove(placement, move));
      this.#show(this.#shown + 1);
      this.playOn(pause, onRest);
    }, pause);
  }

  stepBy(stride: number): void {
    this.#browse(this.#shown + stride);
  }

  #browse(index: number): void {
    if (this.#isLocked || !this.#steps[index]) {
      return;
    }
    this.#show(index);
    const onRest = this.#onRest;
    this.#onRest = undefined;
    onRest?.();
  }

  #show(index: number, marks: Mark[] = []): void {
    const view = this.#view;
    const step = this.#steps[index];
    if (!view || !step) {
      return;
    }
    clearTimeout(this.#timer);
    this.#shown = index;
    const isLive = index === view.steps.length - 1 && !isOver(view) && view.kind !== "read";
    const stars = (step.stars ?? []).map((square): Mark => ({ square, shape: "star" }));
    this.#board.set({
      fen: step.fen,
      check: step.check,
      lastMove: step.move ?? null,
      legal: isLive ? view.legal : [],
      movable: isLive ? view.side : "none",
      arrows: isLive ? arrowsOf(view, this.#ownArrows) : [],
      marks: [...stars, ...(isLive ? hintMarks(view) : []), ...marks],
    });
    setText(find("#remark"), view.kind === "read" ? (step.remark ?? "") : "");
    // A reader is led through the moves first, and only then to the next exercise.
    const hasMore = view.kind === "read" && index < this.#steps.length - 1;
    find("#step-on").classList.toggle("primary", hasMore);
    find("#next").classList.toggle("primary", !hasMore);
    setAria(find("#step-back"), "disabled", index === 0);
    setAria(find("#step-on"), "disabled", index === this.#steps.length - 1);
    markCurrent(this.#line, this.#line.children[index] as HTMLElement | undefined);
  }

  #drawLine(view: Standing): void {
    const buttons = this.#steps.map((step, index) => {
      const label = step.text ? undefined : t("table.step.first");
      const button = html("button", { "aria-label": label }, step.text ?? icon("first"));
      button.classList.toggle("own", step.own === true);
      button.classList.toggle("slip", index >= view.steps.length);
      button.addEventListener("click", () => this.#browse(index));
      return button;
    });
    this.#line.replaceChildren(...buttons);
    this.#line.hidden = buttons.length < 2;
  }
}

function arrowsOf(
  { slip: [wrong, reply] = [], better, hintMove }: Standing,
  own: Arrow[],
): Arrow[] {
  const arrows: Arrow[] = [
    ...(wrong ? [] : own),
    { move: wrong?.move ?? "", tone: "red" },
    { move: reply?.move ?? "", tone: "red", faint: true },
    { move: (better ?? hintMove)?.move ?? "", tone: "green" },
  ];
  return arrows.filter(({ move }) => move !== "");
}

function hintMarks({ hintPoint, hintMove }: Standing): Mark[] {
  return hintPoint && !hintMove ? [{ square: hintPoint, shape: "ring", tone: "gold" }] : [];
}
