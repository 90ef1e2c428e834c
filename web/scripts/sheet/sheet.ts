// The moves of a game from a real board, while they are being written down. The server knows the rules.

import type { AnalysisMove, AnalysisPosition, GameView } from "#api";
import { ApiError, get, post, put } from "../site/api.ts";
import { confirmAction } from "../site/dialog.ts";
import { t } from "../site/i18n.ts";

export class ScoreSheet {
  readonly startFEN: string;
  plies: AnalysisMove[];
  shownPly: number;
  readonly #game: GameView;
  readonly #onChange: () => void;
  readonly #positions = new Map<string, AnalysisPosition>();
  #stored: string[];
  #commands: Promise<unknown> = Promise.resolve();

  constructor(game: GameView, onChange: () => void) {
    this.#game = game;
    this.#onChange = onChange;
    this.#stored = game.moves;
    this.startFEN = game.startFen;
    this.plies = game.plies;
    this.shownPly = game.plies.length;
  }

  get shownFEN(): string {
    return this.plies[this.shownPly - 1]?.fen ?? this.startFEN;
  }

  /** What the rules say of the position on the board, once the server has answered. */
  get position(): AnalysisPosition | undefined {
    return this.#positions.get(this.shownFEN);
  }

  get unsaved(): boolean {
    return !sameMoves(namesOf(this.plies), this.#stored);
  }

  browse(ply: number): void {
    this.shownPly = Math.min(Math.max(ply, 0), this.plies.length);
    this.#onChange();
    if (!this.position) {
      // Until it arrives the board shows no destinations, but still takes moves.
      this.#ask(this.shownFEN, []).then(this.#onChange, () => undefined);
    }
  }

  /** Plays a move in place of the next one, and keeps as many of the later ones as still follow. */
  play(text: string, typed: boolean): Promise<void> {
    return this.#inOrder(async () => {
      const { plies, shownPly } = this;
      const { added } = await this.#ask(this.shownFEN, [text], typed);
      const later = namesOf(plies.slice(shownPly + 1));
      const kept = await this.#longestLegalStart(added[0]?.fen ?? "", later);
      const lost = later.length - kept.length;
      if (
        lost > 0 &&
        !(await confirmAction(t("sheet.lost", { Count: lost }), t("sheet.replace")))
      ) {
        this.#onChange();
        return;
      }
      this.replace([...plies.slice(0, shownPly), ...added, ...kept], shownPly + 1);
    });
  }

  removeLast(): void {
    void this.#inOrder(async () => this.replace(this.plies.slice(0, -1)));
  }

  replace(plies: AnalysisMove[], shownPly = plies.length): void {
    this.plies = plies;
    this.browse(shownPly);
  }

  /** Writes the moves in the notation that the visitor has just chosen. */
  respell(): Promise<void> {
    return this.#inOrder(async () => {
      const { added } = await this.#ask(this.startFEN, namesOf(this.plies));
      this.replace(added, this.shownPly);
    });
  }

  /** Stores the moves, and reports whether it did. The opponent may have been typing too. */
  save(): Promise<boolean> {
    return this.#inOrder(async () => {
      const path = { id: this.#game.id };
      const moves = namesOf(this.plies);
      const { moves: current } = await get("/games/{id}", { path });
      const overtaken = !sameMoves(current, this.#stored) && !sameMoves(current, moves);
      if (overtaken && !(await confirmAction(t("sheet.overtaken"), t("sheet.replace")))) {
        return false;
      }
      await put("/games/{id}/moves", { path, body: { moves } });
      this.#stored = moves;
      return true;
    });
  }

  /** A refusal does not say which move it is about, so the place is found by halving. */
  async #longestLegalStart(fen: string, moves: string[]): Promise<AnalysisMove[]> {
    let legal: AnalysisMove[] = [];
    let refused = moves.length + 1;
    let count = moves.length;
    while (count > legal.length) {
      try {
        legal = (await this.#ask(fen, moves.slice(0, count))).added;
      } catch (error) {
        if (!(error instanceof ApiError && error.problem.status === 422)) {
          throw error;
        }
        refused = count;
      }
      count = Math.floor((legal.length + refused) / 2);
    }
    return legal;
  }

  async #ask(fen: string, add: string[], typed = false): Promise<AnalysisPosition> {
    const position = await post("/analysis/position", { body: { fen, add, typed } });
    this.#positions.set(position.added.at(-1)?.fen ?? fen, position);
    return position;
  }

  // Quick hands are ahead of the server, so each command waits for the one before.
  #inOrder<Outcome>(command: () => Promise<Outcome>): Promise<Outcome> {
    const done = this.#commands.then(command);
    this.#commands = done.catch(() => undefined);
    return done;
  }
}

function namesOf(plies: AnalysisMove[]): string[] {
  return plies.map(({ move }) => move);
}

function sameMoves(one: string[], other: string[]): boolean {
  return one.join() === other.join();
}
