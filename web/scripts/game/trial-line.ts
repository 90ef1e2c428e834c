// The moves on a trial board, which go on from a game's present position. The server says what is
// legal, through the same route that serves any board, and is asked nothing else.

import type { AnalysisMove, AnalysisPosition, AnalysisStep } from "#api";
import { fenAfter, type Move } from "../board/position.ts";
import { post } from "../site/api.ts";
import type { LiveGame } from "./live-game.ts";

export function startsWith(line: Move[], beginning: Move[]): boolean {
  return beginning.every((move, index) => line[index] === move);
}

export class TrialLine {
  plies: AnalysisMove[] = [];
  /** How many of the plies lead to the position on the board. */
  shown = 0;

  readonly #game: LiveGame;
  /** The game's own moves. The list is replaced when they change. */
  #played: Move[];
  /** What the rules say of each position visited, by the trial moves that lead to it. */
  readonly #known = new Map<string, AnalysisPosition>();
  /** A legal move that is shown before the server has described it. */
  #pending: Move | undefined;

  constructor(game: LiveGame) {
    this.#game = game;
    this.#played = game.plies.map(({ move }) => move);
  }

  /** The trial moves that lead to the position on the board. */
  get moves(): Move[] {
    return this.plies.slice(0, this.shown).map(({ move }) => move);
  }

  /** Undefined until the server has answered. */
  get rules(): AnalysisPosition | undefined {
    return this.#pending ? undefined : this.#known.get(this.moves.join());
  }

  /** The legal moves that could lose by repetition after so many trial plies, if that is known. */
  losingAt(ply: number): Move[] {
    return this.#known.get(this.moves.slice(0, ply).join())?.losing ?? [];
  }

  get position(): { fen: string; lastMove: Move | null; check: boolean } {
    const last = this.plies[this.shown - 1];
    const { fen, check = false } = last ?? this.#game.state;
    if (this.#pending) {
      return { fen: fenAfter(fen, this.#pending), lastMove: this.#pending, check: false };
    }
    return { fen, lastMove: last?.move ?? this.#played.at(-1) ?? null, check };
  }

  /** Starts from the game's present position. Returns false if that had to drop the line. */
  followGame(): boolean {
    const played = this.#game.plies.map(({ move }) => move);
    if (played.join() === this.#played.join()) {
      return true;
    }
    const foreseen = [...this.#played, ...this.plies.map(({ move }) => move)];
    const advanced = played.length - this.#played.length;
    const kept = advanced > 0 && startsWith(played, foreseen.slice(0, played.length));
    this.plies = kept ? this.plies.slice(advanced) : [];
    this.shown = kept ? Math.max(this.shown - advanced, 0) : 0;
    this.#played = played;
    this.#pending = undefined;
    this.#known.clear();
    return kept;
  }

  /** Makes a move from the position on the board. It rejects with the reason against it. */
  async play(move: Move): Promise<void> {
    if (this.plies[this.shown]?.move === move) {
      return this.browse(this.shown + 1);
    }
    this.#pending = this.rules?.legal.includes(move) ? move : undefined;
    try {
      await this.#extend(this.shown, [move]);
    } finally {
      this.#pending = undefined;
    }
  }

  /** Replaces the whole line, and shows its end. */
  load(moves: Move[]): Promise<void> {
    return this.#extend(0, moves);
  }

  /** Shows the position after so many trial plies. */
  async browse(ply: number): Promise<void> {
    this.shown = Math.min(Math.max(ply, 0), this.plies.length);
    if (!this.rules) {
      await this.#ask(this.moves, []);
    }
  }

  async #extend(kept: number, add: Move[]): Promise<void> {
    const answer = await this.#ask(this.moves.slice(0, kept), add);
    if (answer) {
      this.plies = [...this.plies.slice(0, kept), ...answer.added];
      this.shown = this.plies.length;
    }
  }

  /** Resolves to undefined if the game has changed meanwhile. */
  async #ask(before: Move[], add: Move[]): Promise<AnalysisPosition | undefined> {
    const played = this.#played;
    const fen = this.#game.startFEN;
    const rules = this.#game.terms.rules as AnalysisStep["rules"];
    const answer = await post("/analysis/position", {
      body: { fen, rules, moves: [...played, ...before], add, asGame: true },
    });
    if (played !== this.#played) {
      return undefined;
    }
    this.#known.set([...before, ...add].join(), answer);
    return answer;
  }
}
