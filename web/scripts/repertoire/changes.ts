// Adds to the visitor's repertoires and removes from them. Each change can be undone, latest first.

import type { Tree } from "#api";
import type { Color } from "../board/position.ts";
import { post } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

export class Changes {
  readonly #note: HTMLElement;
  readonly #undoButton: HTMLElement;
  readonly #onChange: () => void;
  readonly #undos: (() => Promise<unknown>)[] = [];

  /** The root holds the template "repertoire-change". */
  constructor(root: HTMLElement, onChange: () => void) {
    this.#note = find(".repertoire-change p", root);
    this.#undoButton = find(".repertoire-change button", root);
    this.#onChange = onChange;
    onPress(this.#undoButton, () => this.#undo());
  }

  async add(side: Color, tree: Tree): Promise<void> {
    const { moves } = await addLines(side, tree);
    if (moves.length === 0) {
      return this.#report(t("repertoire.known"));
    }
    this.#undos.push(() => removeMoves(side, moves));
    this.#report(t("repertoire.added", { Count: moves.length }));
  }

  /** Removes the move with that ID, and all that only it leads to. */
  async remove(side: Color, move: string): Promise<void> {
    const { removed, tree } = await removeMoves(side, [move]);
    if (tree) {
      this.#undos.push(() => addLines(side, tree));
    }
    this.#report(t("repertoire.removed", { Count: removed }));
  }

  async #undo(): Promise<void> {
    const latest = this.#undos.at(-1);
    if (latest) {
      await latest(); // it is kept until it has worked
      this.#undos.splice(this.#undos.indexOf(latest), 1);
      this.#report(t("repertoire.undone"));
    }
  }

  #report(text: string): void {
    setText(this.#note, text);
    this.#note.parentElement?.classList.add("said");
    this.#undoButton.hidden = this.#undos.length === 0;
    this.#onChange();
  }
}

function addLines(side: Color, tree: Tree) {
  return post("/repertoire/{side}/lines", { path: { side }, body: tree });
}

function removeMoves(side: Color, moves: string[]) {
  return post("/repertoire/{side}/removals", { path: { side }, body: { moves } });
}

/** Returns the tree of a single line. */
export function treeOfLine(fen: string, moves: readonly string[]): Tree {
  return { fen, nodes: moves.map((move, parent) => ({ parent, move })) };
}
