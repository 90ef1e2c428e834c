// One chapter of the path: its exercises in turn, in the trainer.

import { storedProgress } from "../lessons/stored.ts";
import { leaveFor } from "../site/busy.ts";
import { find } from "../site/dom.ts";
import { itemOf } from "../trainer/exercise.ts";
import { drawSteps } from "../trainer/steps.ts";
import { Trainer } from "../trainer/trainer.ts";

const lesson = find("#trainer").dataset;
const exercises: string[] = JSON.parse(lesson.exercises ?? "[]");
const set = lesson.set ?? "";
const done = new Set<string>(JSON.parse(lesson.solved ?? "[]"));
let current = 0;

// Hints and refusals name points such as e5, so on this page the labels do too.
document.documentElement.dataset.notation = "iccs";

const trainer = new Trainer({
  onNext: () => begin(current + 1),
  onView: ({ item, progress }) => {
    if (progress.solved && !done.has(item)) {
      done.add(item);
      drawSteps(exercises, done, current, begin);
    }
  },
});

function begin(index: number): Promise<unknown> {
  const exercise = exercises[index];
  if (!exercise) {
    return leaveFor(lesson.next ?? "/lessons");
  }
  current = index;
  drawSteps(exercises, done, current, begin);
  return trainer.open(itemOf(set, exercise));
}

// A browser may still hold progress in the first stage, whose ids no other stage has.
for (const exercise of storedProgress().done) {
  done.add(exercise);
}
const firstUnsolved = exercises.findIndex((exercise) => !done.has(exercise));
void begin(Math.max(0, firstUnsolved));
document.querySelector<HTMLDialogElement>("#intro")?.showModal();
