// What the review API sends. The OpenAPI document describes each field.

import type { Score, ShownMove } from "../analysis/types.ts";
import type { Color } from "../board/position.ts";

export type Grade = "inaccuracy" | "mistake" | "blunder";

export const grades: Grade[] = ["inaccuracy", "mistake", "blunder"];

export const signOfGrade: Record<Grade, string> = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export interface ReviewMove extends ShownMove {
  score?: Score;
  bestScore?: Score;
  grade?: Grade;
  reason?: string;
  best?: ShownMove[];
  refutation?: ShownMove[];
}

export interface Review extends Record<Color, { name: string; accuracy?: number }> {
  id: string;
  siteGame?: string;
  status: "pending" | "done" | "failed";
  judged: number;
  title: string;
  result: string;
  rules?: string;
  you?: Color | "both";
  fen: string;
  score?: Score;
  moves: ReviewMove[];
}
