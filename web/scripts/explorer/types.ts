// What GET /explorer answers.

import type { Results } from "../site/result-bar.ts";

export interface OpeningName {
  english: string;
  chinese: string;
}

export interface Counts extends Results {
  games: number;
}

export interface ExplorerMove extends Counts {
  move: string;
  text: string;
  opening?: OpeningName;
}

export interface LibraryGame {
  id: number;
  siteGame?: string;
  red: string;
  black: string;
  event: string;
  date: string;
  result: string;
  ply: number;
}

export interface ExplorerView extends Counts {
  moves: ExplorerMove[];
  opening?: OpeningName;
  examples: LibraryGame[];
  empty: boolean;
  fen: string;
  check: boolean;
  legal: string[];
  line: string[];
}
