// Beside a board: whether its line is in the visitor's repertoires, and the buttons that change that.

import type { RepertoireMarks, Tree } from "#api";
import { type Color, startFEN } from "../board/position.ts";
import { sideName } from "../site/board-words.ts";
import { onPress } from "../site/busy.ts";
import { coalesce } from "../site/coalesce.ts";
import { find, html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import { Changes, treeOfLine } from "./changes.ts";
import { drawMark, fetchMarks, noteChange, sides, sidesWhere } from "./marks.ts";

export interface MarkerOptions {
  onMove(move: string): void;
  /** Gets a function that says whose repertoire has a move in the position on show. */
  onMarks(ownersOf: (move: string) => Color[]): void;
  /** A repertoire has been changed. */
  onChange?(): void;
}

export class Marker {
  readonly changes: Changes;
  readonly #root = find("#marker");
  readonly #options: MarkerOptions;
  readonly #refresh = coalesce(() => this.#load());
  #line: Tree = treeOfLine(startFEN, []);
  /** Absent while those of the line on show are awaited, so that no press acts on older ones. */
  #marks: RepertoireMarks | undefined;

  constructor(options: MarkerOptions) {
    this.#options = options;
    this.changes = new Changes(this.#root, () => {
      noteChange();
      this.#refresh();
      options.onChange?.();
    });
    for (const side of sides) {
      onPress(this.#button(side, "add"), () => this.changes.add(side, this.#line));
      onPress(this.#button(side, "remove"), () => this.#removeLastMove(side));
    }
    onPreference("notation", this.#refresh);
  }

  /** Shows the line that the moves make from a position. */
  show(fen: string, moves: readonly string[]): void {
    this.#line = treeOfLine(fen, moves);
    this.#marks = undefined;
    for (const side of sides) {
      this.#button(side, "add").disabled = moves.length === 0;
    }
    this.#options.onMarks(() => []);
    this.#refresh();
  }

  #button(side: Color, action: "add" | "remove"): HTMLButtonElement {
    return find(`[data-repertoire="${side}"] .${action}`, this.#root);
  }

  async #removeLastMove(side: Color): Promise<void> {
    const move = this.#marks?.[side]?.nodes.at(-1);
    if (move) {
      await this.changes.remove(side, move);
      this.#button(side, "add").focus({ preventScroll: true });
    }
  }

  async #load(): Promise<void> {
    const line = this.#line;
    const marks = await fetchMarks(() => line);
    if (line !== this.#line) {
      return;
    }
    this.#marks = marks;
    for (const side of sides) {
      this.#drawButtons(side, marks[side]?.nodes ?? []);
    }
    this.#drawNext(marks);
    this.#options.onMarks((move) => sidesWhere(marks, ({ accepted }) => accepted.includes(move)));
  }

  #drawButtons(side: Color, moveIDs: string[]): void {
    const hasLine = moveIDs.length > 0 && moveIDs.every(Boolean);
    const add = this.#button(side, "add");
    add.classList.toggle("has-line", hasLine);
    add.replaceChildren(icon(hasLine ? "check" : "plus"), sideName(side));
    const message = hasLine ? "repertoire.marker.has" : "repertoire.marker.add";
    add.title = t(message, { Side: sideName(side) });
    add.setAttribute("aria-label", add.title);
    this.#button(side, "remove").hidden = !moveIDs.at(-1);
  }

  #drawNext(marks: RepertoireMarks): void {
    const buttons = sides.flatMap((side) =>
      (marks[side]?.next ?? []).map(({ move, text }) => {
        const button = html("button", { "data-repeats": true }, text);
        button.addEventListener("click", () => this.#marks && this.#options.onMove(move));
        drawMark(button, [side]);
        return button;
      }),
    );
    const next = find(".repertoire-next", this.#root);
    next.hidden = buttons.length === 0;
    next.replaceChildren(html("span", { class: "muted" }, t("repertoire.marker.next")), ...buttons);
  }
}
