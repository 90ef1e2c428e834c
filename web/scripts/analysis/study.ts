// The state of the analysis board: one tree, and the place in it that is shown.

import type { AnalysisEntry, AnalysisMove, AnalysisPosition, AnalysisStep, Tree } from "#api";
import { post } from "../site/api.ts";
import type { Step } from "../site/stepping.ts";
import { Saver, typingPauseMilliseconds } from "./saver.ts";
import { addReply, branchesTo, follow, type MoveNode, MoveTree, placeOf } from "./tree.ts";

/** What has changed: the place shown, the tree, the saving, or what the rules say of the place. */
export type Change = "place" | "tree" | "saving" | "position";

export class Study {
  tree: MoveTree;
  saver: Saver;
  current: MoveNode;
  readonly #listeners: ((change: Change) => void)[] = [];
  #commands: Promise<unknown> = Promise.resolve();
  #asking = false;
  #drawTimer: number | undefined;

  constructor(listed: Tree, saved?: AnalysisEntry) {
    this.tree = new MoveTree(listed);
    this.current = this.tree.root;
    this.saver = this.#newSaver(saved);
  }

  /** Calls the listener after each of the given changes. */
  on(changes: Change[], listener: () => void): void {
    this.#listeners.push((change) => changes.includes(change) && listener());
  }

  /** Draws everything for the first time, at the given node. */
  start(node: MoveNode): void {
    this.current = node;
    this.#notify("tree");
    this.#notify("saving");
    this.go(node);
  }

  /** Replaces the tree, and saves the new one. The old one's saving goes on by itself. */
  open(listed: Tree): void {
    this.tree = new MoveTree(listed);
    this.saver = this.#newSaver();
    this.start(this.tree.root);
    this.saver.saveOpened();
  }

  go(node: MoveNode): void {
    this.current = node;
    this.#notify("place");
    void this.#askPosition();
  }

  step(step: Step): void {
    this.#goInOrder((node) => {
      const places = {
        first: this.tree.root,
        previous: node.parent,
        next: node.children[0],
        last: follow(node),
      };
      return places[step];
    });
  }

  /** Goes to the variation above or below the one that is shown. */
  switchVariation(direction: -1 | 1): void {
    this.#goInOrder((node) => {
      const hasAlternatives = (node.parent?.children.length ?? 0) > 1;
      const branch = hasAlternatives ? node : branchesTo(node).at(-1);
      return branch?.parent?.children[placeOf(branch) + direction];
    });
  }

  /** Plays a move in ICCS, or as it was typed. It fails with the reason if the move is refused. */
  play(move: string, typed = false): Promise<void> {
    return this.#enqueue(async () => {
      const from = this.current;
      const known = from.children.find((child) => child.move === move);
      if (known && !typed) {
        return this.go(known);
      }
      const step: AnalysisStep = { ...this.tree.lineTo(from), add: [move], typed };
      const position = await post("/analysis/position", { body: step });
      if (this.current === from) {
        this.addLine(position.added, position);
      }
    });
  }

  /** Adds moves that the server has described, and goes to their end. */
  addLine(moves: AnalysisMove[], position?: AnalysisPosition): void {
    const size = this.tree.nodes().length;
    const end = moves.reduce(addReply, this.current);
    end.position ??= position;
    if (this.tree.nodes().length > size) {
      this.edited();
    }
    this.go(end);
  }

  /** Reports a change to the tree. While somebody types, drawing and saving wait for a pause. */
  edited({ typing = false } = {}): void {
    clearTimeout(this.#drawTimer);
    if (typing) {
      this.#drawTimer = setTimeout(() => this.#notify("tree"), typingPauseMilliseconds);
    } else {
      this.#notify("tree");
    }
    this.saver.save(typing);
  }

  /** Fetches the moves' texts and the verdicts again, after a change of notation. */
  async refreshMoveTexts(): Promise<void> {
    const moves = this.tree.nodes().slice(1);
    const { nodes = [] } = await post("/analysis/tree", { body: this.tree.list() });
    for (const [at, node] of moves.entries()) {
      node.text = nodes[at]?.text ?? node.text;
    }
    for (const node of this.tree.nodes().filter(({ position }) => position?.verdict)) {
      node.position = undefined;
    }
    this.#notify("tree");
    await this.#askPosition();
  }

  #newSaver(saved?: AnalysisEntry): Saver {
    return new Saver(this.tree, saved, () => this.#notify("saving"));
  }

  #notify(change: Change): void {
    for (const listener of this.#listeners) {
      listener(change);
    }
  }

  #goInOrder(destination: (from: MoveNode) => MoveNode | undefined): void {
    void this.#enqueue(() => {
      const node = destination(this.current);
      if (node && node !== this.current) {
        this.go(node);
      }
    });
  }

  // Quick hands are ahead of the server, so each command waits for the one before.
  #enqueue(command: () => void | Promise<void>): Promise<void> {
    const done = this.#commands.then(command);
    this.#commands = done.catch(() => undefined);
    return done;
  }

  // One request at a time, however fast the keys repeat.
  async #askPosition(): Promise<void> {
    if (this.#asking) {
      return;
    }
    this.#asking = true;
    try {
      for (let node = this.current; !node.position; node = this.current) {
        node.position = await post("/analysis/position", { body: this.tree.lineTo(node) });
        this.#notify("position");
      }
    } catch {
      // The board then shows no destinations. Trying a move reports what is wrong.
    } finally {
      this.#asking = false;
    }
  }
}
