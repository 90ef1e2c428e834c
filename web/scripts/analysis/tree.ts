// The tree of moves. It knows no rules: every move in it has come from the server.

import type { AnalysisMove, AnalysisPosition, AnalysisStep, Tree, TreeNode, TreeTag } from "#api";
import { joinDrawings, splitDrawings } from "./drawings.ts";

/** The moves from the start to a node. */
type Line = Pick<Tree, "fen" | "rules"> & Required<Pick<AnalysisStep, "moves">>;

export interface MoveNode extends AnalysisMove {
  /** Absent at the root, whose move and text are empty. */
  parent?: MoveNode;
  /** The first continues the line; the others start variations. */
  children: MoveNode[];
  intro: string;
  comment: string;
  glyphs: number[];
  drawings: string[];
  /** What the rules say here, once the server has been asked. */
  position?: AnalysisPosition;
}

function newNode(shown: AnalysisMove, parent?: MoveNode): MoveNode {
  return { ...shown, parent, children: [], intro: "", comment: "", glyphs: [], drawings: [] };
}

export class MoveTree {
  readonly root: MoveNode;
  readonly rules: Tree["rules"];
  result: NonNullable<Tree["result"]>;
  #tags: TreeTag[];
  readonly #removed: { node: MoveNode; place: number }[] = [];

  constructor(listed: Tree) {
    this.rules = listed.rules;
    this.result = listed.result ?? "*";
    this.#tags = listed.tags ?? [];
    this.root = newNode({ move: "", text: "", fen: listed.fen });
    Object.assign(this.root, splitDrawings(listed.comment ?? ""));
    const made = [this.root];
    for (const each of listed.nodes ?? []) {
      const parent = made[each.parent] ?? this.root;
      const { move, text = move, fen = "", check, intro = "", glyphs = [] } = each;
      const node = newNode({ move, text, fen, check }, parent);
      Object.assign(node, { intro, glyphs }, splitDrawings(each.comment ?? ""));
      parent.children.push(node);
      made.push(node);
    }
  }

  /** Every node from the root on, a line before its alternatives. */
  nodes(): MoveNode[] {
    const nodes: MoveNode[] = [];
    const waiting = [this.root];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      nodes.push(node);
      waiting.push(...[...node.children].reverse());
    }
    return nodes;
  }

  /** The tree as the API takes it, in the order of `nodes`. Later edits do not change it. */
  list(): Tree {
    const nodes = this.nodes();
    const numbers = new Map<MoveNode | undefined, number>(nodes.map((node, at) => [node, at]));
    const listNode = (node: MoveNode): TreeNode => ({
      parent: numbers.get(node.parent) ?? 0,
      move: node.move,
      intro: node.intro || undefined,
      comment: joinDrawings(node) || undefined,
      glyphs: node.glyphs.length > 0 ? node.glyphs : undefined,
    });
    return {
      fen: this.root.fen,
      rules: this.rules,
      result: this.result,
      tags: this.#tags.map((tag) => ({ ...tag })),
      comment: joinDrawings(this.root),
      nodes: nodes.slice(1).map(listNode),
    };
  }

  /** Removes a move and all after it, until `restore`. */
  remove(node: MoveNode): void {
    this.#removed.push({ node, place: placeOf(node) });
    detach(node);
  }

  get canRestore(): boolean {
    return this.#removed.length > 0;
  }

  /** Puts back what was removed last, and returns its first move. */
  restore(): MoveNode | undefined {
    const removed = this.#removed.pop();
    if (!removed) {
      return undefined;
    }
    const { node, place } = removed;
    const playedAgain = node.parent?.children.find(({ move }) => move === node.move);
    if (playedAgain) {
      detach(playedAgain);
      absorb(node, playedAgain);
    }
    node.parent?.children.splice(place, 0, node);
    return node;
  }

  lineTo(node: MoveNode): Line {
    return { fen: this.root.fen, rules: this.rules, moves: pathTo(node).map(({ move }) => move) };
  }

  tag(name: string): string {
    return this.#findTag(name)?.value ?? "";
  }

  setTag(name: string, value: string): void {
    const known = this.#findTag(name);
    if (known) {
      known.value = value;
    } else {
      this.#tags.push({ name, value });
    }
    this.#tags = this.#tags.filter((tag) => tag.value !== "");
  }

  /** The game's title, else its players, else its event. */
  get title(): string {
    const [red, black] = [this.tag("Red"), this.tag("Black")];
    const players = red || black ? `${red || "?"} – ${black || "?"}` : "";
    return this.tag("Title") || players || this.tag("Event");
  }

  #findTag(name: string): TreeTag | undefined {
    return this.#tags.find((tag) => tag.name.toLowerCase() === name.toLowerCase());
  }
}

/** Returns the reply with that move, which is added if it is new. */
export function addReply(parent: MoveNode, shown: AnalysisMove): MoveNode {
  let reply = parent.children.find(({ move }) => move === shown.move);
  if (!reply) {
    reply = newNode(shown, parent);
    parent.children.push(reply);
  }
  return reply;
}

/** Gives a move all that was added to a second copy of it. */
function absorb(kept: MoveNode, copy: MoveNode): void {
  kept.comment = [...new Set([kept.comment, copy.comment])].filter(Boolean).join("\n");
  kept.glyphs = copy.glyphs.length > 0 ? copy.glyphs : kept.glyphs;
  kept.drawings = [...new Set([...kept.drawings, ...copy.drawings])];
  for (const reply of copy.children) {
    const known = kept.children.find(({ move }) => move === reply.move);
    if (known) {
      absorb(known, reply);
    } else {
      reply.parent = kept;
      kept.children.push(reply);
    }
  }
}

/** The moves from the start to a node, itself included. */
export function pathTo(node: MoveNode): MoveNode[] {
  const path: MoveNode[] = [];
  for (let each = node; each.parent; each = each.parent) {
    path.push(each);
  }
  return path.reverse();
}

/** Follows a node's line for so many plies, or to its end. */
export function follow(node: MoveNode, plies = Number.POSITIVE_INFINITY): MoveNode {
  let end = node;
  for (let left = plies; left > 0 && end.children[0]; left--) {
    end = end.children[0];
  }
  return end;
}

/** The first moves of the variations that a node lies in, the innermost last. */
export function branchesTo(node: MoveNode): MoveNode[] {
  return pathTo(node).filter((each) => each.parent?.children[0] !== each);
}

/** Moves a reply to another place among its alternatives. */
export function placeAt(node: MoveNode, place: number): void {
  detach(node);
  node.parent?.children.splice(place, 0, node);
}

export function placeOf(node: MoveNode): number {
  return node.parent?.children.indexOf(node) ?? 0;
}

function detach(node: MoveNode): void {
  node.parent?.children.splice(placeOf(node), 1);
}

export function countMoves(node: MoveNode): number {
  return node.children.reduce((sum, child) => sum + countMoves(child), 1);
}
