// One endgame drill: its stages in the trainer, once its table is there, and its diagrams.

import { wireExamples } from "../rules/examples.ts";
import { leaveFor } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { followTable, waitText } from "../tables/progress.ts";
import { itemOf, type View } from "../trainer/exercise.ts";
import { drawSteps } from "../trainer/steps.ts";
import { Trainer } from "../trainer/trainer.ts";

const drill = find("#trainer").dataset;
const stages: string[] = JSON.parse(drill.items ?? "[]");
const done = new Set<string>(JSON.parse(drill.solved ?? "[]"));
let current = 0;

const trainer = new Trainer({
  // Whoever has given up gets another position of the same length.
  onNext: ({ status }) => begin(status === "solved" ? current + 1 : current),
  // The colours alternate, and the learner may have the side that the diagrams call Black.
  describeTask: ({ side, task }) => `${t(`table.join.${side}`)}\n${task}`,
  onView: (view) => {
    if (view.progress.solved && !done.has(view.item)) {
      done.add(view.item);
      drawSteps(stages, done, current, begin);
    }
    linkToAnalysis(view);
  },
});

function begin(index: number): Promise<unknown> {
  const stage = stages[index];
  if (!stage) {
    return leaveFor(drill.next ?? "/endgames");
  }
  current = index;
  drawSteps(stages, done, current, begin);
  return trainer.open(itemOf("endgames", stage));
}

function linkToAnalysis({ side, steps: [start, ...played] }: View): void {
  const moves = played.map(({ move }) => move).join(",");
  const link = find<HTMLAnchorElement>("#analyse");
  link.href = `/analysis?${new URLSearchParams({ fen: start?.fen ?? "", moves, side })}`;
  link.hidden = false;
}

function start(): void {
  drill.table = "ready";
  const firstUnsolved = stages.findIndex((stage) => !done.has(stage));
  void begin(firstUnsolved < 0 ? stages.length - 1 : firstUnsolved);
}

function awaitTable(): void {
  followTable(drill.class ?? "", (status) => {
    if (status.state === "ready") {
      start();
      return;
    }
    drill.table = status.state;
    setText(find("#table-text"), waitText(status));
    find<HTMLProgressElement>("#table-progress").value = status.percent ?? 0;
  });
}

wireExamples();

if (drill.table === "ready") {
  start();
} else if (drill.table === "building") {
  awaitTable();
}
