// The list in which an organiser chooses tie-breaks and puts them in order.

import { find, findAll } from "../site/dom.ts";

export class TieBreakOrder {
  readonly #list: HTMLElement;
  #touched = false;

  constructor(list: HTMLElement) {
    this.#list = list;
    list.addEventListener("change", () => {
      this.#touched = true;
      this.#choose(this.#chosen());
    });
    list.addEventListener("click", (event) => {
      const row = (event.target as Element).closest("button")?.closest("li");
      if (row?.previousElementSibling) {
        this.#touched = true;
        // Moving the neighbour leaves the focus on the button.
        row.after(row.previousElementSibling);
      }
    });
  }

  /** Takes an order, unless the organiser has made one. */
  suggest(order: string[]): void {
    if (!this.#touched) {
      this.#choose(order);
    }
  }

  #chosen(): string[] {
    return findAll<HTMLInputElement>(":checked", this.#list).map((box) => box.value);
  }

  /** Puts the chosen ones first, so that each press of an arrow changes the order. */
  #choose(order: string[]): void {
    const focused = document.activeElement as HTMLElement | null;
    for (const box of findAll<HTMLInputElement>("input", this.#list)) {
      box.checked = order.includes(box.value);
    }
    const rows = order.flatMap((name) => find(`[value="${name}"]`, this.#list).closest("li") ?? []);
    this.#list.prepend(...rows);
    focused?.focus();
  }
}
