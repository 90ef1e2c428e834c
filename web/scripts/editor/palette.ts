// The editor's tools: a piece to put down, the eraser, or the hand that moves pieces.

import type { Board } from "../board/board.ts";
import { kinds, type Piece, readPlacement, type Square, samePiece } from "../board/position.ts";
import { setAria } from "../site/aria.ts";
import { pieceIcon } from "../site/board-art.ts";
import { pieceName } from "../site/board-words.ts";
import { find, findAll, html } from "../site/dom.ts";

type Tool = Piece | "eraser" | "hand";

export class Palette {
  readonly #board: Board;
  #tool: Tool = "hand";

  constructor(board: Board) {
    this.#board = board;
    for (const color of ["black", "red"] as const) {
      find("#pieces").append(...kinds.map((kind) => this.#pieceButton({ color, kind })));
    }
    this.#wire(find("#hand"), "hand");
    this.#wire(find("#eraser"), "eraser");
  }

  /** Uses the tool on a point, and reports false if the board should act instead. */
  applyTo(square: Square): boolean {
    const tool = this.#tool;
    if (tool === "hand") {
      return false;
    }
    const there = readPlacement(this.#board.fen).get(square);
    this.#board.place(square, tool === "eraser" || samePiece(tool, there) ? undefined : tool);
    return true;
  }

  #pieceButton(piece: Piece): HTMLElement {
    const name = pieceName(piece);
    const attributes = { "aria-label": name, title: name, "aria-pressed": "false" };
    const button = html("button", { class: "button quiet", ...attributes }, pieceIcon(piece));
    button.addEventListener("pointerdown", (event) => this.#board.dragNewPiece(piece, event));
    this.#wire(button, piece);
    return button;
  }

  #wire(button: HTMLElement, tool: Tool): void {
    button.addEventListener("click", () => {
      const again = this.#tool === tool;
      this.#tool = again ? "hand" : tool;
      const chosen = again ? find("#hand") : button;
      for (const each of findAll("#palette [aria-pressed]")) {
        setAria(each, "pressed", each === chosen);
      }
    });
  }
}
