// One lesson: its exercises in turn, in the trainer.

import { loadProgress } from "../lessons/progress.ts";
import { leaveFor } from "../site/busy.ts";
import { find } from "../site/dom.ts";
import { itemOf } from "../trainer/exercise.ts";
import { drawSteps } from "../trainer/steps.ts";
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
  return trainer.open(itemOf("course", exercise));
}

async function start(): Promise<void> {
  done = new Set((await loadProgress()).done);
  const firstUnsolved = exercises.findIndex((exercise) => !done.has(exercise));
  await begin(Math.max(0, firstUnsolved));
}

void start();
