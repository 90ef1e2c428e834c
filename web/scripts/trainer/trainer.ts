// Takes a learner through exercises, in the template "trainer". The server judges every move.

import { type Move, readPlacement } from "../board/position.ts";
import type { Arrow } from "../board/state.ts";
import { announce, errorText } from "../site/announce.ts";
import { ApiError } from "../site/api.ts";
import { describeMove, squareName } from "../site/board-words.ts";
import { onPress } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { refusalMarks, refusalText } from "../site/refusal.ts";
import { playSound } from "../site/sound.ts";
import { wireArrowKeys } from "../site/stepping.ts";
import { type Exercise, isOver, type Standing, type View } from "./exercise.ts";
import { feedbackOn, showFeedback } from "./feedback.ts";
import { Stage } from "./stage.ts";

const replyMilliseconds = 400;
const solutionMilliseconds = 900;

export interface TrainerOptions<V> {
  /** Runs when Next is pressed. It opens another exercise, or leaves the page. */
  onNext: (finished: V) => Promise<unknown>;
  /** Hears of each view that the server sends, with the progress at its item. */
  onView?: (view: V) => void;
  /** Words the task, where the server's text is not enough. */
  describeTask?: (view: V) => string;
  /** Belong to the task, and give way to those of a slip. */
  arrows?: Arrow[];
}

interface Request<V> {
  send: () => Promise<V>;
  /** Shows the answer. */
  show: (view: V) => void;
  /** The move that is tried, if one is. */
  move?: Move;
}

export class Trainer<V extends Standing = View> {
  readonly #root = find("#trainer");
  readonly #stage: Stage;
  readonly #options: TrainerOptions<V>;
  #exercise: Exercise<V> | undefined;
  #view: V | undefined;
  /** The request that has had no answer yet. Nothing else is asked meanwhile. */
  #pending: Request<V> | undefined;

  constructor(options: TrainerOptions<V>) {
    this.#options = options;
    this.#stage = new Stage((move) => this.#try(move), options.arrows);
    onPress(find("#next"), () => this.#next());
    onPress(find("#hint"), () => this.#hint());
    onPress(find("#solution"), () => this.#giveUp());
    onPress(find("#restart"), () => this.#restart());
    onPress(find("#resend"), () => this.#resend());
    find("#retry").addEventListener("click", () => this.#retry());
    find("#step-back").addEventListener("click", () => this.#stage.stepBy(-1));
    find("#step-on").addEventListener("click", () => this.#stage.stepBy(1));
    addEventListener("online", () => void this.#resend());
    wireArrowKeys((stride) => this.#stage.stepBy(stride));
  }

  /** Shows an exercise where the learner left it, or else from its start. It never rejects. */
  async open(exercise: Exercise<V>): Promise<void> {
    const isFirst = this.#exercise === undefined;
    this.#exercise = exercise;
    this.#view = undefined;
    await this.#send({
      send: () => exercise.open(),
      show: (view) => {
        this.#begin(view);
        // The button that led here may have gone, and the next thing to do is to move.
        if (!isFirst && document.activeElement === document.body) {
          this.#focusBoard();
        }
      },
    });
  }

  #begin(view: V): void {
    this.#stage.present(view, view.kind === "read" ? 0 : undefined);
    this.#rest(view);
  }

  #try(move: Move): void {
    void this.#ask((exercise, before) => ({
      move,
      send: () => exercise.move(before, move),
      show: (view) => this.#showJudgement(view),
    }));
  }

  #showJudgement(view: V): void {
    const last = view.steps.length - 1;
    const hasReply = view.status !== "slipped" && last > view.begin && !view.steps[last]?.own;
    this.#stage.present(view, hasReply ? last - 1 : last);
    this.#stage.playOn(replyMilliseconds, () => {
      this.#rest(view);
      if (view.status === "slipped") {
        playSound("refused");
      } else if (view.status === "solved") {
        playSound("notice");
      }
    });
  }

  #hint(): Promise<void> {
    return this.#ask((exercise, before) => ({
      send: () => exercise.hint(before),
      show: (view) => this.#begin(view),
    }));
  }

  #giveUp(): Promise<void> {
    return this.#ask((exercise, before) => ({
      send: () => exercise.solution(before),
      show: (view) => {
        this.#stage.present(view, Math.min(before.steps.length, view.steps.length) - 1);
        this.#stage.playOn(solutionMilliseconds);
        this.#rest(view);
      },
    }));
  }

  #restart(): Promise<void> {
    return this.#ask((exercise, before) => ({
      send: () => (!isOver(before) && exercise.restart?.(before)) || exercise.open(),
      show: (view) => {
        this.#begin(view);
        this.#focusBoard();
      },
    }));
  }

  /** Clears a slip away. The server's attempt already stands before it. */
  #retry(): void {
    if (this.#view && !this.#pending) {
      this.#view = withoutSlip(this.#view);
      this.#begin(this.#view);
      showFeedback(undefined);
      this.#focusBoard();
    }
  }

  async #next(): Promise<void> {
    if (this.#view?.kind === "read" && !isOver(this.#view)) {
      await this.#ask((exercise, before) => ({
        send: () => exercise.read?.(before) ?? exercise.open(),
        show: (view) => this.#begin(view),
      }));
    }
    if (this.#view && isOver(this.#view) && !this.#pending) {
      await this.#options.onNext(this.#view);
    }
  }

  async #ask(make: (exercise: Exercise<V>, view: V) => Request<V>): Promise<void> {
    if (this.#exercise && this.#view && !this.#pending) {
      await this.#send(make(this.#exercise, this.#view));
    }
  }

  async #resend(): Promise<void> {
    if (this.#pending && this.#root.dataset.status === "unsent") {
      await this.#send(this.#pending);
    }
  }

  async #send(request: Request<V>): Promise<void> {
    this.#pending = request;
    this.#stage.lock();
    this.#root.dataset.status = "waiting";
    let view: V;
    try {
      view = await request.send();
    } catch (error) {
      if (this.#pending === request) {
        this.#fail(request, error);
      }
      return;
    }
    // Another exercise may have been opened meanwhile.
    if (this.#pending === request) {
      this.#pending = undefined;
      this.#view = view;
      this.#root.dataset.item = view.item;
      const task = this.#options.describeTask?.(view) ?? view.task;
      setText(find("#task"), task || t(`trainer.task.${view.kind}`));
      request.show(view);
      this.#options.onView?.(view);
    }
  }

  #fail({ move }: Request<V>, error: unknown): void {
    const status = error instanceof ApiError ? error.problem.status : 0;
    const mayPass = status === 0 || status === 429 || status >= 500;
    if (mayPass || !this.#view) {
      // The request stays pending, and a move stays on the board.
      const text = status === 0 ? t("trainer.unsent") : errorText(error);
      showFeedback({ text, tone: "warn", icon: "warning" });
      this.#showControls("unsent", ["resend"]);
      return;
    }
    this.#pending = undefined;
    this.#view = withoutSlip(this.#view);
    this.#stage.present(this.#view, undefined, refusalMarks(error, move));
    this.#showControls(this.#view.status, this.#buttonsFor(this.#view));
    showFeedback({ text: refusalText(error, move), tone: "warn", icon: "warning" });
    playSound("refused");
  }

  /** Says how the attempt stands, and hands over to the learner. */
  #rest(view: V): void {
    showFeedback(feedbackOn(view), Boolean(view.explanation) && !view.note);
    setText(find("#explanation"), view.explanation ?? "");
    describeMarks(view);
    this.#showControls(view.status, this.#buttonsFor(view));
    if (isOver(view)) {
      find("#next").focus({ preventScroll: true });
    }
    if (view.explanation && view.status === "solved") {
      // A long one may end below the fold.
      find("#explanation").scrollIntoView({ block: "nearest" });
    }
  }

  #buttonsFor(view: V): string[] {
    if (view.kind === "read") {
      return ["next"];
    }
    const restart = this.#exercise?.restart ? ["restart"] : [];
    if (isOver(view)) {
      return ["next", ...restart];
    }
    if (view.mustTry) {
      return ["try-first", ...(view.steps.length > view.begin + 1 ? restart : [])];
    }
    return [view.better ? "retry" : "hint", "solution", ...restart];
  }

  #showControls(status: string, shown: string[]): void {
    this.#root.dataset.status = status;
    const focused = document.activeElement;
    for (const id of ["next", "resend", "retry", "hint", "solution", "try-first", "restart"]) {
      find(`#${id}`).hidden = !shown.includes(id);
    }
    if (status === "unsent") {
      find("#resend").focus({ preventScroll: true });
    } else if (focused instanceof HTMLElement && focused.hidden) {
      this.#focusBoard();
    }
  }

  #focusBoard(): void {
    find("#board").focus({ preventScroll: true });
    find("#board").scrollIntoView({ block: "nearest" });
  }
}

function withoutSlip<V extends Standing>(view: V): V {
  if (view.status !== "slipped") {
    return view;
  }
  return { ...view, status: "playing", slip: undefined, better: undefined, note: undefined };
}

/** Tells screen readers what the board's arrow and stars show. */
function describeMarks(view: Standing): void {
  const step = view.steps.at(-1);
  const arrow = (view.better ?? view.hintMove)?.move;
  if (step && arrow) {
    announce(describeMove(readPlacement(step.fen), arrow));
  } else if (view.hintPoint) {
    announce(squareName(view.hintPoint));
  } else if (step?.stars) {
    announce(t("trainer.stars", { Squares: step.stars.map(squareName).join(", ") }));
  }
}
