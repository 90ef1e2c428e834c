// The lines that a coach has played in the composer, and the place in them that the board shows.

import type { AnalysisMove } from "#api";
import type { Move } from "../board/position.ts";

export interface Step extends AnalysisMove {
  remark?: string;
}

export class Lines {
  /** The main line comes first. None is empty, or the beginning of another. */
  all: Step[][] = [];
  /** The line that is shown, and how many of its moves have been played. */
  index = 0;
  ply = 0;

  get shown(): Step[] {
    return this.all[this.index] ?? [];
  }

  /** The move that led to the position on the board. */
  get step(): Step | undefined {
    return this.shown[this.ply - 1];
  }

  go(index: number, ply: number): void {
    this.index = index;
    this.ply = Math.max(0, Math.min(ply, this.shown.length));
  }

  /** Follows a line that has the move here, or else extends the shown line or branches from it. */
  play(step: Step): void {
    const line = [...this.shown.slice(0, this.ply), step];
    let index = this.all.findIndex((each) => begins(each, line));
    if (index < 0) {
      index = this.ply === this.shown.length ? this.index : this.all.length;
      this.all[index] = line;
    }
    this.go(index, line.length);
  }

  /** Makes the shown line the main one. */
  promote(): void {
    this.all.unshift(...this.all.splice(this.index, 1));
    this.index = 0;
  }

  /** Removes the move on the board from the shown line, with all that follows it. */
  takeBack(): void {
    const kept = this.shown.slice(0, this.ply - 1);
    this.all.splice(this.index, 1);
    if (kept.length > 0 && !this.all.some((line) => begins(line, kept))) {
      this.all.splice(this.index, 0, kept);
    }
    const holder = this.all.findIndex((line) => begins(line, kept));
    this.go(Math.max(holder, 0), kept.length);
  }

  remove(index: number): void {
    this.all.splice(index, 1);
    this.go(0, 0);
  }

  /** Keeps only what follows the position on the board. */
  startHere(): void {
    const played = this.shown.slice(0, this.ply);
    const through = this.all.filter((line) => line.length > this.ply && begins(line, played));
    this.all = through.map((line) => line.slice(this.ply));
    this.go(0, 0);
  }

  /** Returns the index of a line's first move that no earlier line shares. */
  forkOf(index: number): number {
    const line = this.all[index] ?? [];
    return Math.max(0, ...this.all.slice(0, index).map((other) => sharedLength(line, other)));
  }
}

export function movesOf(line: Step[]): Move[] {
  return line.map(({ move }) => move);
}

function sharedLength(line: Step[], other: Step[]): number {
  const different = line.findIndex(({ move }, ply) => move !== other[ply]?.move);
  return different < 0 ? line.length : different;
}

function begins(line: Step[], moves: Step[]): boolean {
  return sharedLength(moves, line) === moves.length;
}
