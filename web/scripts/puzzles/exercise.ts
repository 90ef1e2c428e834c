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
  readonly wasMissed: boolean;
  readonly #hadSolvedToday: boolean;
  readonly #path: { id: string };
  /** Whether this go has had a slip or a hint. */
  #flawed = false;

  constructor(puzzle: PuzzleView) {
    this.puzzle = puzzle;
    this.wasTriedBefore = puzzle.attempt !== undefined;
    this.wasMissed = puzzle.missed;
    this.#hadSolvedToday = puzzle.player.streak.solvedToday;
    this.#path = { id: puzzle.id };
  }

  async open(): Promise<Standing> {
    return this.#view();
  }

  async move(before: Standing, move: Move): Promise<Standing> {
    const body = { moves: [...ownMoves(before), move], flawed: this.#flawed };
    this.puzzle = await post("/puzzles/{id}/moves", { path: this.#path, body });
    const { slip } = this.puzzle;
    this.#flawed ||= slip !== undefined;
    // The right move stays hidden, for another try.
    return slip
      ? { ...this.#view(), status: "slipped", slip: [{ ...slip, own: true }] }
      : this.#view();
  }

  async hint(before: Standing): Promise<Standing> {
    const body = { moves: ownMoves(before) };
    this.puzzle = await post("/puzzles/{id}/hint", { path: this.#path, body });
    this.#flawed = true;
    return this.#view();
  }

  async solution(): Promise<Standing> {
    this.puzzle = await post("/puzzles/{id}/solution", { path: this.#path });
    return { ...this.#view(), status: "shown" };
  }

  #advice(): string {
    if (this.puzzle.daily && !this.wasTriedBefore) {
      return t("puzzles.daily.task");
    }
    if (this.wasMissed) {
      return t("puzzles.missed.task");
    }
    return this.wasTriedBefore ? t("puzzles.repeat") : t("puzzles.task");
  }

  /** Tells of a streak that has just grown, since a phone has its card below the fold. */
  #praise(): string | undefined {
    const { over, player } = this.puzzle;
    if (!over || this.#hadSolvedToday || !player.streak.solvedToday) {
      return undefined;
    }
    const praise = this.#flawed ? t("trainer.helped") : t("trainer.solved");
    return `${praise} ${t("puzzles.streak.current", { Count: player.streak.current })}`;
  }

  #view(): Standing {
    const { id, side, over, steps, legal, hint } = this.puzzle;
    return {
      item: id,
      kind: "find",
      task: `${t(`puzzles.to-move.${side}`)}\n${this.#advice()}`,
      side,
      status: over ? "solved" : "playing",
      flawed: this.#flawed,
      note: this.#praise(),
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
