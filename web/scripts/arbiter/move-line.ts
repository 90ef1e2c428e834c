// Every move of the line, as buttons.

import type { ArbiterAnswer } from "#api";
import { isRedMove, numbered } from "../analysis/words.ts";
import { find, html } from "../site/dom.ts";
import { markCurrent } from "../site/stepping.ts";
import type { Hearing } from "./hearing.ts";

export class MoveLine {
  readonly #hearing: Hearing;
  readonly #list = find("#line");
  #drawn: ArbiterAnswer | undefined;
  #buttons: HTMLElement[] = [];

  constructor(hearing: Hearing) {
    this.#hearing = hearing;
  }

  draw(answer: ArbiterAnswer): void {
    if (answer !== this.#drawn) {
      this.#drawn = answer;
      this.#buttons = moveTexts(answer).map((text, index) => {
        const button = html("button", {}, text);
        button.addEventListener("click", () => this.#hearing.go({ ply: index + 1 }));
        return button;
      });
      this.#list.replaceChildren(...this.#buttons);
      this.#list.hidden = this.#buttons.length === 0;
    }
    markCurrent(this.#list, this.#buttons[this.#hearing.place.ply - 1]);
  }
}

/** The moves as a score sheet has them, with a number before each of Red's. */
export function moveTexts({ moves }: ArbiterAnswer): string[] {
  return moves.map((move) => (isRedMove(move) ? numbered(move) : move.text));
}
