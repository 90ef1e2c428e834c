// The numbered buttons, in #steps, of a page that has a few exercises.

import { find, html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

export function drawSteps(
  items: string[],
  done: Set<string>,
  current: number,
  onChoose: (index: number) => unknown,
): void {
  const steps = items.map((item, index) => {
    const isDone = done.has(item);
    const number = { Number: index + 1 };
    const attributes = {
      class: isDone ? "step done" : "step",
      "aria-label": isDone ? t("lessons.exercise-done", number) : t("lessons.exercise", number),
      "aria-current": index === current && "step",
    };
    const step = html("button", attributes, isDone ? icon("check") : String(index + 1));
    step.addEventListener("click", () => onChoose(index));
    return step;
  });
  find("#steps").replaceChildren(...steps);
}
