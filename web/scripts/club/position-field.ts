// The set position in the form for an offer: its picture, and what the server makes of it.

import type { Board } from "../board/board.ts";
import { readTurn } from "../board/position.ts";
import { errorText } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { createBoard } from "../site/board.ts";
import { coalesce } from "../site/coalesce.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { fieldsOf } from "./form.ts";

const emptyBoard = "9/9/9/9/9/9/9/9/9/9 w";

/** Finds the position in pasted text, which may be a link or have moves, as the picture does. */
export async function readPosition(typed: string): Promise<string> {
  return (await get("/analysis/setup", { query: { fen: typed } })).fen;
}

export class PositionField {
  readonly #form: HTMLFormElement;
  readonly #group = find("#set-position");
  readonly #board: Board;
  readonly #check = coalesce(() => this.#showVerdict());
  #checked: string | undefined;

  constructor(form: HTMLFormElement) {
    this.#form = form;
    this.#board = createBoard(find(".plain", this.#group), { fen: emptyBoard }, { viewOnly: true });
  }

  /** Call it whenever the form changes. */
  draw(): void {
    const { fen, side, opponent = "" } = fieldsOf(this.#form);
    if (fen === undefined) {
      return;
    }
    const editing = new URLSearchParams({ challenge: opponent, ...(fen ? { fen } : {}) });
    find<HTMLAnchorElement>("a", this.#group).href = `/editor?${editing}`;
    this.#board.set({ orientation: side === "black" ? "black" : "red" });
    if (fen !== this.#checked) {
      this.#checked = fen;
      this.#check();
    }
  }

  async #showVerdict(): Promise<void> {
    const typed = this.#checked?.trim();
    if (!typed) {
      this.#show(emptyBoard, "");
      return;
    }
    try {
      const { fen, defects, verdict } = await get("/analysis/setup", { query: { fen: typed } });
      const faults = defects.map(({ text }) => text).join(" ");
      this.#show(fen, faults || verdict || t(`table.to_move.${readTurn(fen)}`));
    } catch (error) {
      this.#show(emptyBoard, errorText(error));
    }
  }

  #show(fen: string, note: string): void {
    this.#board.set({ fen });
    setText(find('[role="status"]', this.#group), note);
  }
}
