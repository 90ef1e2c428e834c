// What the club's routes answer. /api/v1/openapi.json describes each member.

import type { Player, Summary, TimeControl } from "../game/types.ts";
import type { Results } from "../site/result-bar.ts";

export interface SeekRequest {
  opponent?: string;
  rated: boolean;
  clock?: TimeControl;
  side?: string;
  rules?: string;
  handicap?: string;
  handicapGiver?: string;
}

export interface Seek {
  id: string;
  owner: Player;
  provisional?: boolean;
  opponent?: string;
  rated: boolean;
  clock?: TimeControl;
  side: "red" | "black" | "random";
  rules: string;
  handicap?: string;
  handicapGiver?: "owner" | "opponent";
  status: "open" | "matched" | "declined";
  game?: string;
}

export interface Lobby {
  open: Seek[];
  challenges: Seek[];
  mine: Seek[];
}

export interface Member {
  id: number;
  name: string;
  admin?: boolean;
  banned?: boolean;
  registeredAt: string;
}

export interface Tally extends Results {
  won?: number;
  lost?: number;
}

export interface NamedTally extends Tally {
  name: string;
}

export interface Statistics {
  total: Tally;
  bySpeed: NamedTally[];
  byReason: NamedTally[];
  bySide: NamedTally[];
}

export interface Profile extends Member {
  results: Tally;
}

export interface RatingPoint {
  game: string;
  at: string;
  rating: number;
  deviation: number;
}

export interface GameList {
  games: Summary[];
  next?: string;
}
