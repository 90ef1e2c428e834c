// The board of the analysis page: it shows the current node, and takes moves and drawings.

import type { Arrow, Board, Mark, Tone } from "../board/board.ts";
import { type Color, type Move, readPlacement, type Square, target } from "../board/position.ts";
import { announce } from "../site/announce.ts";
import { isAria, setAria } from "../site/aria.ts";
import { createBoard } from "../site/board.ts";
import { find, setText } from "../site/dom.ts";
import { refusalMarks, refusalText } from "../site/refusal.ts";
import { playSound } from "../site/sound.ts";
import { arrowsOf, ringsOf, toggleDrawing } from "./drawings.ts";
import type { Study } from "./study.ts";
import type { MoveNode } from "./tree.ts";
import { numbered } from "./words.ts";

export class StudyBoard {
  readonly board: Board;
  readonly #study: Study;
  readonly #pen = find("#pen");
  #shown: MoveNode | undefined;
  #suggestions: Move[] = [];
  #pointedAt: Move | undefined;
  #penStart: Square | undefined;
  #refusal: { text: string; marks: Mark[] } | undefined;

  constructor(study: Study, orientation: Color) {
    this.#study = study;
    this.board = createBoard(
      find("#board"),
      { movable: "both", orientation },
      {
        onMove: (move) => this.play(move),
        // The legal moves may not have arrived yet, and only the server can say why not.
        onRefused: (move) => this.play(move),
        onDraw: (from, to, tone) => this.#draw(from, to, tone),
        onPress: (square) => this.#pressWithPen(square),
      },
    );
    this.#pen.addEventListener("click", () => {
      setAria(this.#pen, "pressed", !isAria(this.#pen, "pressed"));
      this.#penStart = undefined;
      this.#drawArrowsAndMarks();
    });
    study.on(["place"], () => this.#showCurrentMove());
    study.on(["position", "tree"], () => this.#drawArrowsAndMarks());
  }

  /** Plays a move, and reports whether it was accepted. */
  async play(move: string, typed = false): Promise<boolean> {
    try {
      await this.#study.play(move, typed);
      return true;
    } catch (error) {
      const byHand = typed ? undefined : move;
      this.#refusal = { text: refusalText(error, byHand), marks: refusalMarks(error, byHand) };
      playSound("refused");
      this.#showPieces();
      return false;
    }
  }

  /** Draws the first moves of the engine's lines, the best first. */
  suggest(moves: Move[]): void {
    this.#suggestions = moves;
    this.#drawArrowsAndMarks();
  }

  /** Draws a move that the pointer rests on in a list. */
  pointAt(move: Move | undefined): void {
    this.#pointedAt = move;
    this.#drawArrowsAndMarks();
  }

  #showCurrentMove(): void {
    const node = this.#study.current;
    if (node.parent && node.parent === this.#shown) {
      const captures = readPlacement(node.parent.fen).has(target(node.move));
      const quiet = captures ? "capture" : "move";
      playSound(node.check ? "check" : quiet);
    }
    if (node.parent && this.#shown) {
      announce(`${numbered(node)} ${node.comment}`);
    }
    this.#shown = node;
    this.#refusal = undefined;
    this.#pointedAt = undefined;
    this.#penStart = undefined;
    this.#showPieces();
  }

  #showPieces(): void {
    const { fen, move, check, position } = this.#study.current;
    this.board.set({ fen, lastMove: move || null, check: check ?? position?.check ?? false });
    this.#drawArrowsAndMarks();
  }

  #drawArrowsAndMarks(): void {
    const { position, drawings, parent } = this.#study.current;
    const suggested = this.#suggestions.map((move, rank): Arrow => {
      return { move, tone: "blue", faint: rank > 0 };
    });
    const pointed: Arrow[] = this.#pointedAt ? [{ move: this.#pointedAt, tone: "gold" }] : [];
    const penDown: Mark[] = this.#penStart ? [{ square: this.#penStart, shape: "dot" }] : [];
    this.board.set({
      legal: position?.legal ?? [],
      arrows: [...[...suggested].reverse(), ...arrowsOf(drawings), ...pointed],
      marks: [...ringsOf(drawings), ...(this.#refusal?.marks ?? []), ...penDown],
    });
    if (!parent && position) {
      this.board.set({ check: position.check });
    }
    const remark = find("#remark");
    remark.classList.toggle("error", this.#refusal !== undefined);
    setText(remark, this.#refusal?.text ?? position?.verdict ?? "");
  }

  // A finger and a keyboard have no right button, so the pen draws between two presses.
  #pressWithPen(square: Square): boolean {
    if (!isAria(this.#pen, "pressed")) {
      return false;
    }
    const from = this.#penStart;
    this.#penStart = from ? undefined : square;
    if (from) {
      this.#draw(from, square, "green");
    }
    this.#drawArrowsAndMarks();
    return true;
  }

  #draw(from: Square, to: Square, tone: Tone): void {
    const node = this.#study.current;
    node.drawings = toggleDrawing(node.drawings, from, to, tone);
    this.#study.edited();
  }
}
