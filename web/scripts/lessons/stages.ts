// The stages on the path's page, and how far the learner is in each.

import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

/** A chapter, or the game that closes the first stage. */
export interface Step {
  stage: Stage;
  element: HTMLElement;
  address: string;
  exercises: string[];
}

export class Stage {
  readonly element: HTMLDetailsElement;
  readonly name: string;
  readonly steps: Step[];
  readonly solved: Set<string>;

  constructor(element: HTMLDetailsElement) {
    this.element = element;
    this.name = t(`path.${element.id}.name`);
    this.solved = new Set(JSON.parse(element.dataset.solved ?? "[]"));
    this.steps = findAll("[data-step]", element).map((step) => ({
      stage: this,
      element: step,
      address: step.dataset.step ?? "",
      exercises: JSON.parse(step.dataset.exercises ?? "[]"),
    }));
  }

  get isComplete(): boolean {
    return this.steps.every(isDone);
  }

  get isStarted(): boolean {
    return "started" in this.element.dataset || this.steps.some((step) => countDone(step) > 0);
  }

  draw(): void {
    let done = 0;
    let total = 0;
    for (const step of this.steps) {
      done += countDone(step);
      total += step.exercises.length;
      if (step.element.matches(".lesson-card")) {
        const count = { Done: countDone(step), Total: step.exercises.length };
        setText(find(".lesson-count", step.element), t("lessons.progress", count));
        find(".tick", step.element).hidden = !isDone(step);
      }
    }
    Object.assign(find("progress", this.element), { max: total, value: done });
    const count = t("lessons.progress", { Done: done, Total: total });
    setText(find(".stage-count", this.element), count);
    this.element.classList.toggle("complete", this.isComplete);
    find(".stage-reset", this.element).hidden = !this.isStarted;
  }
}

function countDone({ stage, exercises }: Step): number {
  return exercises.filter((exercise) => stage.solved.has(exercise)).length;
}

export function isDone(step: Step): boolean {
  return countDone(step) === step.exercises.length;
}
