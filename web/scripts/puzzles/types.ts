// What the routes under /puzzles answer.

import type { Color } from "../board/position.ts";

export interface Step {
  move: string;
  text?: string;
  fen: string;
  check: boolean;
}

export interface Attempt {
  puzzle: string;
  outcome: "solved" | "failed" | "hinted";
  ratingChange: number;
}

export interface Player {
  rating: number;
  provisional: boolean;
  tried: number;
  solved: number;
  recent: Attempt[];
}

export interface Puzzle {
  id: string;
  side: Color;
  rating: number;
  /** The start, and then each right move and reply. */
  steps: Step[];
  legal: string[];
  wrong: boolean;
  over: boolean;
  hint?: string;
  themes?: string[];
  library?: number;
  ply?: number;
  attempt?: Attempt;
  player: Player;
}
