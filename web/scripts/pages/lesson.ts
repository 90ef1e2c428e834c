// One lesson: its exercises in turn, in the trainer.

import { loadProgress } from "../lessons/progress.ts";
import { leaveFor } from "../site/busy.ts";
import { find, html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { itemOf } from "../trainer/exercise.ts";
import { Trainer } from "../trainer/trainer.ts";

const lesson = find("#trainer").dataset;
const exercises: string[] = JSON.parse(lesson.exercises ?? "[]");
let done = new Set<string>();
let current = 0;

// Hints and refusals name points such as e5, so on this page the labels do too.
document.documentElement.dataset.notation = "iccs";

const trainer = new Trainer({
  onNext: () => begin(current + 1),
  onView: ({ item, progress }) => {
    if (progress.solved && !done.has(item)) {
      done.add(item);
      drawSteps();
    }
  },
});

function begin(index: number): Promise<unknown> {
  const exercise = exercises[index];
  if (!exercise) {
    return leaveFor(lesson.next ?? "/lessons");
  }
  current = index;
  drawSteps();
  return trainer.open(itemOf("course", exercise));
}

function drawSteps(): void {
  const steps = exercises.map((exercise, index) => {
    const isDone = done.has(exercise);
    const number = { Number: index + 1 };
    const attributes = {
      class: isDone ? "step done" : "step",
      "aria-label": isDone ? t("lessons.exercise-done", number) : t("lessons.exercise", number),
      "aria-current": index === current && "step",
    };
    const step = html("button", attributes, isDone ? icon("check") : String(index + 1));
    step.addEventListener("click", () => void begin(index));
    return step;
  });
  find("#steps").replaceChildren(...steps);
}

async function start(): Promise<void> {
  done = new Set((await loadProgress()).done);
  const firstUnsolved = exercises.findIndex((exercise) => !done.has(exercise));
  await begin(Math.max(0, firstUnsolved));
}

void start();
