// An opening's code and name, as every page shows them.

import type { Opening } from "#api";
import { find, html } from "./dom.ts";

export function openingLabel({ code, name }: Opening): (Node | string)[] {
  return [html("b", { class: "opening-code" }, code), " ", name];
}

/** Fills the span in an element with an opening, or hides the element if there is none. */
export function showOpening(element: HTMLElement, opening: Opening | undefined): void {
  element.hidden = !opening;
  if (opening && element.dataset.code !== opening.code) {
    element.dataset.code = opening.code;
    find("span", element).replaceChildren(...openingLabel(opening));
  }
}
