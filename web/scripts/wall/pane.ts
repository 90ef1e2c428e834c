// One part of the wall. It shows its lists in turn, and of each as many rows as fit.

import { find, findAll, html, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

/** More than any screen holds, and few enough to lay out at every change. */
const mostRows = 150;

export class Pane {
  readonly #element: HTMLElement;
  readonly #position = html("p", { class: "wall-position" });
  #sections: HTMLElement[] = [];
  #section: HTMLElement | undefined;
  #first = 0;
  #fitting = 0;

  constructor(element: HTMLElement) {
    this.#element = element;
    element.append(this.#position);
    new ResizeObserver(() => this.#fit()).observe(element);
  }

  /** Takes the sections to show, after their rows have changed. It stays where it is if it can. */
  show(sections: HTMLElement[]): void {
    this.#sections = sections;
    if (!this.#section || !sections.includes(this.#section)) {
      this.rewind();
    } else {
      this.#fit();
    }
  }

  rewind(): void {
    this.#open(this.#sections[0]);
  }

  /** Goes on to the next rows, or after the last to the next section. */
  turn(): void {
    if (this.#first + this.#fitting < this.#rows().length) {
      this.#first += this.#fitting;
      this.#fit();
    } else if (this.#section) {
      const next = this.#sections.indexOf(this.#section) + 1;
      this.#open(this.#sections[next % this.#sections.length]);
    }
  }

  #open(section: HTMLElement | undefined): void {
    this.#section = section;
    this.#first = 0;
    for (const each of findAll(":scope > section", this.#element)) {
      each.toggleAttribute("data-shown", each === section);
    }
    this.#fit();
  }

  #rows(): HTMLElement[] {
    return this.#section ? findAll(":scope > ul > li", this.#section) : [];
  }

  #fit(): void {
    const rows = this.#rows();
    if (this.#first >= rows.length) {
      this.#first = 0;
    }
    this.#showRows(rows, mostRows);
    const candidates = rows.slice(this.#first, this.#first + mostRows);
    const beyond = candidates.findIndex((row) => this.#overflows(row));
    this.#fitting = beyond < 0 ? candidates.length : Math.max(beyond, 1);
    this.#showRows(rows, this.#fitting);

    const place = { First: this.#first + 1, Last: this.#first + this.#fitting, Total: rows.length };
    setText(this.#position, this.#fitting < rows.length ? t("wall.position", place) : "");
  }

  #showRows(rows: HTMLElement[], count: number): void {
    rows.forEach((row, index) => {
      row.toggleAttribute("data-shown", index >= this.#first && index < this.#first + count);
    });
  }

  #overflows(row: HTMLElement): boolean {
    const room = find(":scope > ul", this.#section).getBoundingClientRect();
    const box = row.getBoundingClientRect();
    // Half a pixel is only rounding.
    return box.bottom > room.bottom + 0.5 || box.right > room.right + 0.5;
  }
}
