// A puzzle as the trainer sees it. Puzzles have their own routes, because a first try is rated.

import type { PuzzleView } from "#api";
import type { Move } from "../board/position.ts";
import { post } from "../site/api.ts";
import { t } from "../site/i18n.ts";
import type { Exercise, Standing } from "../trainer/exercise.ts";

export class PuzzleExercise implements Exercise<Standing> {
  /** The server's latest word on it. */
  puzzle: PuzzleView;
  readonly wasTriedBefore: boolean;
  readonly #path: { id: string };

  constructor(puzzle: PuzzleView) {
    this.puzzle = puzzle;
    this.wasTriedBefore = puzzle.attempt !== undefined;
    this.#path = { id: puzzle.id };
  }

  async open(): Promise<Standing> {
    return this.#view();
  }

  async move(before: Standing, move: Move): Promise<Standing> {
    const body = { moves: [...ownMoves(before), move] };
    this.puzzle = await post("/puzzles/{id}/moves", { path: this.#path, body });
    const { slip } = this.puzzle;
    // The right move stays hidden, for another try.
    return slip
      ? { ...this.#view(), status: "slipped", slip: [{ ...slip, own: true }] }
      : this.#view();
  }

  async hint(before: Standing): Promise<Standing> {
    const body = { moves: ownMoves(before) };
    this.puzzle = await post("/puzzles/{id}/hint", { path: this.#path, body });
    return this.#view();
  }

  async solution(): Promise<Standing> {
    this.puzzle = await post("/puzzles/{id}/solution", { path: this.#path });
    return { ...this.#view(), status: "shown" };
  }

  #view(): Standing {
    const { id, side, over, steps, legal, hint, attempt } = this.puzzle;
    const advice = this.wasTriedBefore ? t("puzzles.repeat") : t("puzzles.task");
    return {
      item: id,
      kind: "find",
      task: `${t(`puzzles.to-move.${side}`)}\n${advice}`,
      side,
      status: over ? "solved" : "playing",
      flawed: attempt !== undefined && attempt.outcome !== "solved",
      steps: steps.map((step, index) => ({ ...step, own: index % 2 === 1 })),
      begin: 0,
      legal,
      hintPoint: hint,
    };
  }
}

function ownMoves({ steps }: Standing): Move[] {
  return steps.flatMap(({ own, move }) => (own && move ? [move] : []));
}
