// The line that is being judged, the server's answer about it, and the place that the board shows.

import type { ArbiterAnswer, ArbiterMove, ArbiterQuestion, ArbiterRuling } from "#api";
import { isRedMove } from "../analysis/words.ts";
import { post } from "../site/api.ts";

export interface Place {
  /** How many of the line's moves have been played. */
  ply: number;
  /** The rule set whose view of that move is shown. */
  rules: string;
  /** How many moves of its threat have been played. */
  step: number;
}

export class Hearing {
  answer: ArbiterAnswer | undefined;
  place: Place = { ply: 0, rules: "cxa", step: 0 };
  /** The moves last asked about. They are ahead of the answer while one is on its way. */
  moves: string[] = [];
  waiting = false;

  readonly #redraw: () => void;
  #asking = new AbortController();

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  /** The shown move as the shown rule set sees it, if it is part of the repetition. */
  get classed(): ArbiterMove | undefined {
    return this.#ruling?.cycle.find(({ ply }) => ply === this.place.ply);
  }

  get #ruling(): ArbiterRuling | undefined {
    return this.answer?.rulings.find(({ rules }) => rules === this.place.rules);
  }

  /** Replaces the line, and resolves to false if a later question has overtaken this one. */
  async ask(question: ArbiterQuestion): Promise<boolean> {
    this.stop();
    const { signal } = this.#asking;
    this.moves = question.moves ?? this.moves;
    this.waiting = true;
    try {
      this.answer = await post("/analysis/repetition", { body: question, signal });
      return true;
    } catch (error) {
      if (signal.aborted) {
        return false;
      }
      throw error;
    } finally {
      if (!signal.aborted) {
        this.waiting = false;
        this.moves = this.answer?.moves.map(({ move }) => move) ?? this.moves;
      }
    }
  }

  stop(): void {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.waiting = false;
  }

  go(change: Partial<Place>): void {
    const place = { ...this.place, step: 0, ...change };
    const ply = Math.max(0, Math.min(place.ply, this.answer?.moves.length ?? 0));
    this.place = { ...place, ply };
    this.#redraw();
  }

  /** Goes to the last attack of the side that loses, or else to the end of the line. */
  goToPoint(): void {
    const ruling = this.#ruling;
    const attacks = ruling?.cycle.filter(({ ply }) => {
      const move = this.answer?.moves[ply - 1];
      return move && ruling.result === (isRedMove(move) ? "0-1" : "1-0");
    });
    this.go({ ply: attacks?.pop()?.ply ?? Infinity });
  }
}
