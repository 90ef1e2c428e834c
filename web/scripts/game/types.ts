// Games as the API describes them. /api/v1/openapi.json explains each field.

import type { Color, Move, Square } from "../board/position.ts";

export interface Ply {
  move: Move;
  /** In the chosen notation. */
  text: string;
  /** The position after the move. */
  fen: string;
  captured?: string;
  check?: boolean;
}

export interface Player {
  name: string;
  guest?: boolean;
  computer?: boolean;
  id?: number;
  rating?: number;
  ratingChange?: number;
}

export interface Seats {
  red?: Player;
  black?: Player;
  you?: Color | "both";
}

export interface Explanation {
  text: string;
  attackers?: Square[];
  victim?: Square;
}

export type Offer = "draw" | "takeback" | "rematch";
export type Action = Offer | "join" | "move" | "resign" | "abort" | "hint" | "chat";

/** Seconds for a live game, or days for each move. */
export interface TimeControl {
  initial?: number;
  increment?: number;
  moveLimit?: number;
  days?: number;
}

/** Milliseconds at the moment of sending. */
export interface ClockReading {
  red: number;
  black: number;
  running?: Color;
  deadline?: number;
}

interface Progress {
  status: "waiting" | "playing" | "finished" | "aborted";
  ply: number;
  fen: string;
  turn: Color;
  result: "1-0" | "0-1" | "1/2-1/2" | "*";
}

/** The part of a game that changes. Optional fields are absent when empty. */
export interface State extends Progress {
  version: number;
  check: boolean;
  legal: Move[];
  can: Action[];
  losing?: Move[];
  warning?: Explanation;
  threats?: { attacker: Square; victim: Square; protected: boolean }[];
  ending?: Explanation;
  offers?: Partial<Record<Offer, Color>>;
  rematch?: string;
  clocks?: ClockReading;
}

/** The part of a game that is settled when it is made. */
export interface Terms {
  id: string;
  opponent: "friend" | "computer" | "self";
  rules: string;
  handicap?: string;
  rated: boolean;
  clock?: TimeControl;
  createdAt: string;
}

export interface Game extends Terms, State {
  startFen: string;
  players: Seats;
  plies: Ply[];
}

export interface Summary extends Terms, Progress {
  players: Seats;
  lastMove?: Move;
  myTurn: boolean;
  reason: string;
  deadline?: string;
}

export interface Presence {
  red: boolean;
  black: boolean;
  spectators: number;
  /** Milliseconds until the viewer may claim the game from an absent opponent. */
  claimIn?: number;
}

export interface Chat {
  muted: boolean;
  messages: { id: number; side: Color; text: string }[];
}
