// The template "ladder", in which a form's opponent is chosen.

import { find, findAll } from "../site/dom.ts";

export function chosenRung(): number {
  return Number(find<HTMLInputElement>("#ladder input:checked").value);
}

/** The rung above the highest that the visitor has beaten, or else the top one. */
export function nextRung(): string {
  return find("#ladder").dataset.next ?? "";
}

export function introduceChosen(): void {
  for (const about of findAll(".about-opponent")) {
    about.classList.toggle("chosen", Number(about.dataset.rung) === chosenRung());
  }
}
