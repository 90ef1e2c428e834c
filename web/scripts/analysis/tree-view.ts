// The moves: the main line in two columns, broken by comments and indented variations.

import type { Color } from "../board/position.ts";
import { drawMark } from "../repertoire/marks.ts";
import { find, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { enableSteps, markCurrent } from "../site/stepping.ts";
import type { Study } from "./study.ts";
import { branchesTo, type MoveNode } from "./tree.ts";
import { fullMoveOf, glyphSigns, isRedMove, numbered } from "./words.ts";

/** In a larger tree, such as an opening manual, only the variations being followed are unfolded. */
const mostUnfolded = 600;

export class TreeView {
  readonly #study: Study;
  readonly #list = find("#moves");
  readonly #buttons = new Map<MoveNode, HTMLElement>();
  #owners = new Map<MoveNode, Color[]>();
  /** The first moves of the unfolded variations, unless all are. */
  #unfolded: MoveNode[] | undefined;

  constructor(study: Study) {
    this.#study = study;
    study.on(["tree"], () => this.#draw());
    study.on(["place"], () => (this.#needsRefolding() ? this.#draw() : this.#mark()));
  }

  /** Scrolls to the current move, which a hidden list could not do. */
  reveal(): void {
    markCurrent(this.#list, undefined);
    this.#mark();
  }

  /** Marks the moves that are in the visitor's repertoires. */
  markMine(owners: Map<MoveNode, Color[]>): void {
    this.#owners = owners;
    for (const [node, button] of this.#buttons) {
      drawMark(button, owners.get(node));
    }
  }

  #mark(): void {
    const { current } = this.#study;
    markCurrent(this.#list, this.#buttons.get(current));
    enableSteps(current.parent !== undefined, current.children.length > 0);
  }

  #needsRefolding(): boolean {
    const innermost = branchesTo(this.#study.current).at(-1);
    return this.#unfolded !== undefined && this.#unfolded.at(-1) !== innermost;
  }

  #draw(): void {
    const { tree, current } = this.#study;
    const { root, result } = tree;
    this.#unfolded = tree.nodes().length > mostUnfolded ? branchesTo(current) : undefined;
    this.#buttons.clear();
    const content = document.createDocumentFragment();
    content.append(...remark(root.comment, "p"));
    let row: HTMLElement | undefined;
    for (let parent = root; parent.children[0]; parent = parent.children[0]) {
      const [node, ...alternatives] = parent.children as [MoveNode, ...MoveNode[]];
      content.append(...remark(node.intro, "p"));
      if (!row || node.intro || isRedMove(node)) {
        row = content.appendChild(moveRow(fullMoveOf(node), isRedMove(node)));
      }
      row.append(this.#button(node, node.text));
      const asides = [
        ...remark(node.comment, "p"),
        ...alternatives.map((each) => this.#variation(each)),
      ];
      if (asides.length > 0) {
        content.append(html("div", { class: "asides" }, ...asides));
        row = undefined;
      }
    }
    if (!content.hasChildNodes()) {
      content.append(html("p", { class: "invitation" }, t("analysis.no_moves")));
    } else if (result !== "*") {
      content.append(html("p", { class: "result" }, result.replace("1/2-1/2", "½-½")));
    }
    this.#list.replaceChildren(content);
    this.#mark();
  }

  #variation(first: MoveNode): HTMLElement {
    const block = html("div", { class: "variation" });
    if (this.#unfolded && !this.#unfolded.includes(first)) {
      const more = first.children.length > 0 ? "…" : "";
      block.append(this.#button(first, numbered(first)), more);
      return block;
    }
    let resumed = true;
    for (let node: MoveNode | undefined = first; node; node = node.children[0]) {
      const text: string = resumed || isRedMove(node) ? numbered(node) : node.text;
      const alternatives = node === first ? [] : (node.parent?.children.slice(1) ?? []);
      block.append(...remark(node.intro, "span"), this.#button(node, text));
      block.append(...remark(node.comment, "span"));
      block.append(...alternatives.map((each) => this.#variation(each)));
      resumed = node.comment !== "" || alternatives.length > 0;
    }
    return block;
  }

  #button(node: MoveNode, text: string): HTMLElement {
    const signs = node.glyphs.map((glyph) => glyphSigns[glyph] ?? "").join("");
    const attributes = { tabindex: -1, "data-move": node.move, "data-glyph": node.glyphs[0] };
    const button = html("button", attributes, text + signs);
    button.addEventListener("click", () => this.#study.go(node));
    drawMark(button, this.#owners.get(node));
    this.#buttons.set(node, button);
    return button;
  }
}

/** Starts a numbered row of the main line, with a gap where Red's move is not in it. */
export function moveRow(fullMove: number, startsWithRed: boolean): HTMLElement {
  const number = html("span", { class: "number" }, String(fullMove));
  const gap = !startsWithRed && html("span", { class: "skipped" }, "…");
  return html("div", { class: "move-row" }, number, gap);
}

function remark(text: string, tag: "p" | "span"): HTMLElement[] {
  return text === "" ? [] : [html(tag, { class: "comment" }, text)];
}
