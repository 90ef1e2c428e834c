// One lesson: its exercises in turn, on one board.

import { Attempt, type Status, type Tone } from "../lessons/attempt.ts";
import { isDone, markDone } from "../lessons/progress.ts";
import { createBoard } from "../site/board.ts";
import { find, html, icon, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { playSound } from "../site/sound.ts";

const lesson = find("#lesson");
const exercises: string[] = JSON.parse(lesson.dataset.exercises ?? "[]");
const nextButton = find("#next");
const hintButton = find("#hint");
const retryButton = find("#retry");

let current = 0;
let attempt: Attempt | undefined;

// Hints and refusals name points such as e5, so on this page the labels do too.
document.documentElement.dataset.notation = "iccs";

const board = createBoard(
  find("#board"),
  { fen: "9/9/9/9/9/9/9/9/9/9 w" },
  {
    onMove: (move, captured) => {
      playSound(captured ? "capture" : "move");
      attempt?.play(move);
    },
    onRefused: (move) => attempt?.play(move),
  },
);

function begin(index: number): void {
  const exercise = exercises[index];
  if (!exercise) {
    location.href = lesson.dataset.next ?? "/lessons";
    return;
  }
  current = index;
  lesson.dataset.exercise = exercise;
  setText(find("#task"), t(`lessons.tasks.${exercise}`));
  drawSteps();
  if (attempt) {
    attempt.abandon();
    // The button that was pressed may be about to vanish, and the next thing to do is to move.
    find("#board").focus({ preventScroll: true });
    find(".lesson-head").scrollIntoView({ block: "nearest" });
  }
  attempt = new Attempt(exercise, board, {
    onStatus: (status) => showStatus(exercise, status),
    onFeedback: showFeedback,
  });
}

function showStatus(exercise: string, status: Status): void {
  lesson.dataset.status = status;
  nextButton.hidden = status !== "solved";
  hintButton.hidden = status === "solved" || status === "missed";
  retryButton.classList.toggle("primary", status === "missed");
  if (status === "solved") {
    markDone(exercise);
    drawSteps();
    nextButton.focus();
  } else if (status === "missed") {
    retryButton.focus();
  }
}

function showFeedback(text: string, tone: Tone): void {
  const feedback = find("#feedback");
  feedback.className = `notice ${tone}`;
  setText(feedback, text);
  if (text) {
    // On a phone it lies below the board, and may be off the screen.
    feedback.scrollIntoView({ block: "nearest" });
  }
}

function drawSteps(): void {
  const steps = exercises.map((exercise, index) => {
    const done = isDone(exercise);
    const number = { Number: index + 1 };
    const attributes = {
      class: done ? "step done" : "step",
      "aria-label": done ? t("lessons.exercise-done", number) : t("lessons.exercise", number),
      "aria-current": index === current && "step",
    };
    const step = html("button", attributes, done ? icon("check") : String(index + 1));
    step.addEventListener("click", () => begin(index));
    return step;
  });
  find("#steps").replaceChildren(...steps);
}

nextButton.addEventListener("click", () => begin(current + 1));
retryButton.addEventListener("click", () => begin(current));
hintButton.addEventListener("click", () => attempt?.hint());

const firstUnsolved = exercises.findIndex((exercise) => !isDone(exercise));
begin(Math.max(0, firstUnsolved));
