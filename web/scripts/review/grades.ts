// The grades of a faulty move, from the mildest to the worst.

import type { ReviewMove } from "#api";

export type Grade = NonNullable<ReviewMove["grade"]>;

export const signOfGrade: Record<Grade, string> = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export const grades = Object.keys(signOfGrade) as Grade[];
