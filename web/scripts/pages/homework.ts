// A pupil's homework: its exercises in turn, in the trainer.

import type { ExerciseSet } from "#api";
import { showLocalTimes } from "../classes/times.ts";
import { ApiError, get } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { keepFresh } from "../site/events.ts";
import { itemOf } from "../trainer/exercise.ts";
import { drawSteps } from "../trainer/steps.ts";
import { Trainer } from "../trainer/trainer.ts";

function work(set: ExerciseSet, goals: Record<string, string>): void {
  const items = set.items.map(({ item }) => item);
  const done = new Set(set.items.filter(({ solved }) => solved).map(({ item }) => item));
  let current = 0;

  const trainer = new Trainer({
    onNext: () => {
      const next = nextUnsolved();
      return next < 0 ? leaveFor(find<HTMLAnchorElement>("#back").href) : begin(next);
    },
    describeTask: ({ item, task }) => [goals[item], task].filter(Boolean).join("\n"),
    onView: ({ item, progress }) => {
      if (progress.solved && !done.has(item)) {
        done.add(item);
        draw();
      }
    },
  });

  /** Goes round to those that were skipped. Somebody who practises again just goes on. */
  function nextUnsolved(): number {
    if (isPractice) {
      return current + 1 < items.length ? current + 1 : -1;
    }
    const unsolved = [...items.keys()].filter((index) => !done.has(items[index] ?? ""));
    return unsolved.find((index) => index > current) ?? unsolved[0] ?? -1;
  }

  function draw(): void {
    drawSteps(items, done, current, begin);
    setText(find("#place"), `${current + 1} / ${items.length}`);
    find("#all-done").hidden = done.size < items.length;
    for (const caption of findAll("[data-from]")) {
      const { from, to } = caption.dataset;
      caption.hidden = current < Number(from) || current > Number(to);
    }
  }

  function begin(index: number): Promise<unknown> {
    current = index;
    draw();
    scrollTo(0, 0);
    return trainer.open(itemOf(set.id, items[index] ?? ""));
  }

  const isPractice = done.size === items.length;
  void begin(Math.max(0, items.indexOf(set.next ?? "")));
}

/** The coach may delete an exercise, postpone the homework or remove the pupil. */
function followChanges(shown: ExerciseSet): void {
  const listOf = ({ items }: ExerciseSet) => items.map(({ item }) => item).join();
  async function check(): Promise<void> {
    try {
      const latest = await get("/sets/{set}", { path: { set: shown.id } });
      if (listOf(latest) !== listOf(shown)) {
        location.reload();
      }
    } catch (error) {
      const code = error instanceof ApiError ? error.problem.code : "";
      if (code !== "not-found" && code !== "not-started") {
        throw error;
      }
      await leaveFor("/classes", "replace");
    }
  }
  keepFresh("homework", check);
  keepFresh("class", check);
}

function awaitStart(id: string): void {
  keepFresh("homework", async () => {
    const { homework } = await get("/homework");
    if (homework.some((each) => each.id === id && each.status !== "upcoming" && each.items > 0)) {
      location.reload();
    }
  });
}

showLocalTimes();
const waiting = document.querySelector<HTMLElement>("#waiting");
if (waiting) {
  awaitStart(waiting.dataset.id ?? "");
} else {
  const { dataset } = find("#trainer");
  const set: ExerciseSet = JSON.parse(dataset.set ?? "");
  work(set, JSON.parse(dataset.goals ?? ""));
  followChanges(set);
}
