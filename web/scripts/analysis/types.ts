// What the analysis API sends and takes. The OpenAPI document describes each field.

import type { Move } from "../board/position.ts";

export interface ShownMove {
  move: Move;
  text: string;
  fen: string;
  check?: boolean;
}

export interface ListedNode extends Partial<ShownMove> {
  parent: number;
  move: Move;
  intro?: string;
  comment?: string;
  glyphs?: number[];
}

export interface Tag {
  name: string;
  value: string;
}

export interface ListedTree {
  fen: string;
  rules?: string;
  result?: string;
  tags?: Tag[];
  comment?: string;
  nodes?: ListedNode[];
}

export interface Line {
  fen: string;
  rules?: string;
  moves: Move[];
}

export interface Position {
  added: ShownMove[];
  check: boolean;
  legal: Move[];
  result: string;
  verdict?: string;
}

/** An evaluation from Red's side. */
export interface Score {
  centipawns: number;
  mate?: number;
  chance: number;
}

export interface Entry {
  id: string;
  version: number;
  mine: boolean;
  title: string;
  nodes: number;
  updatedAt: string;
}
