// The moves: a table on a desktop and a strip on a phone, with buttons and keys to step through.

import { readTurn } from "../board/position.ts";
import { find, html } from "../site/dom.ts";
import { enableSteps, type Step, wireStepping } from "../site/stepping.ts";

interface Line {
  startFEN: string;
  plies: { text: string }[];
}

interface Browser {
  shownPly: number;
  browse(ply: number): void;
}

const strides: Record<Step, number> = {
  first: Number.NEGATIVE_INFINITY,
  previous: -1,
  next: 1,
  last: Number.POSITIVE_INFINITY,
};

export class MoveList {
  readonly #game: Line;
  readonly #board: Browser;
  readonly #list = find("#moves");
  #listed: Line["plies"] | undefined;

  constructor(game: Line, board: Browser) {
    this.#game = game;
    this.#board = board;
    wireStepping((step) => this.#step(step));
    this.#list.addEventListener("click", (event) => {
      const ply = (event.target as HTMLElement).dataset.ply;
      if (ply) {
        board.browse(Number(ply));
      }
    });
    new ResizeObserver(() => this.#revealCurrent()).observe(this.#list);
  }

  draw(): void {
    const { plies } = this.#game;
    const shown = this.#board.shownPly;
    if (plies !== this.#listed) {
      this.#listed = plies;
      this.#list.replaceChildren(...this.#rows());
    }
    const marked = this.#list.querySelector("[aria-current]");
    const current = this.#list.querySelector<HTMLElement>(`[data-ply="${shown}"]`);
    if (current !== marked) {
      marked?.removeAttribute("aria-current");
      current?.setAttribute("aria-current", "step");
      this.#revealCurrent();
    }
    enableSteps(shown !== 0, shown !== plies.length);
  }

  #step(step: Step): void {
    this.#board.browse(this.#board.shownPly + strides[step]);
  }

  #rows(): HTMLElement[] {
    const { plies, startFEN } = this.#game;
    const cells = plies.map(({ text }, index): HTMLElement => {
      return html("button", { "data-ply": index + 1, tabindex: -1 }, text);
    });
    if (cells.length > 0 && readTurn(startFEN) === "black") {
      cells.unshift(html("span", { class: "skipped" }, "…"));
    }
    const firstNumber = Number(startFEN.split(" ")[5] ?? 1);
    const rows: HTMLElement[] = [];
    for (let index = 0; index < cells.length; index += 2) {
      const number = html("span", { class: "number" }, String(firstNumber + index / 2));
      rows.push(html("li", {}, number, cells[index], cells[index + 1]));
    }
    return rows;
  }

  // scrollIntoView would move the page as well as the list.
  #revealCurrent(): void {
    const list = this.#list;
    const move = list.querySelector<HTMLElement>("[aria-current]");
    list.scrollTo({
      left: move ? move.offsetLeft - (list.clientWidth - move.offsetWidth) / 2 : 0,
      top: move ? move.offsetTop - (list.clientHeight - move.offsetHeight) / 2 : 0,
    });
  }
}
