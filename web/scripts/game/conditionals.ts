// The viewer's conditional moves in a game, as the server keeps them.

import type { Conditionals as Saved } from "#api";
import type { Move } from "../board/position.ts";
import { get, put } from "../site/api.ts";
import { coalesce } from "../site/coalesce.ts";
import { confirmAction } from "../site/dialog.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import type { LiveGame } from "./live-game.ts";
import { startsWith } from "./trial-line.ts";

export interface Line {
  moves: Move[];
  texts: string[];
}

export class Conditionals {
  /** Reads the lines again. No event tells of a change in another tab, since none may exist. */
  readonly refresh = coalesce(async () => {
    if (this.allowed) {
      // The next move, or the opening of the trial board, tries again.
      await this.#read().catch(() => {});
    }
  });

  readonly #game: LiveGame;
  readonly #redraw: () => void;
  #saved: { ply: number; lines: Line[] } | undefined;
  /** The game's last move, if this page saw it played from the lines. */
  #played: string | undefined;

  constructor(game: LiveGame, redraw: () => void) {
    this.#game = game;
    this.#redraw = redraw;
    onPreference("notation", this.refresh);
    document.addEventListener("visibilitychange", () => !document.hidden && this.refresh());
  }

  /** Lines begin with the opponent's move, so there are none on the viewer's own turn. */
  get allowed(): boolean {
    const { turnBased, state, side } = this.#game;
    return turnBased && state.status === "playing" && side !== undefined && side !== state.turn;
  }

  get lines(): Line[] | undefined {
    const current = this.allowed && this.#saved?.ply === this.#game.state.ply;
    return current ? this.#saved?.lines : undefined;
  }

  /** What the game page says of them, which is usually nothing. */
  get summary(): string {
    const count = this.lines?.length;
    const played = this.#played && t("planning.conditionals.played", { Move: this.#played });
    const waiting = count ? t("planning.conditionals.waiting", { Count: count }) : "";
    return played || waiting;
  }

  /** Follows a change of the game's position, which may hold one of the replies. */
  followGame(): void {
    const { plies } = this.#game;
    const since = plies.slice(this.#saved?.ply).map(({ move }) => move);
    const foreseen = this.#saved?.lines.some(({ moves }) => startsWith(moves, since));
    this.#played = foreseen && since.length > 1 ? plies.at(-1)?.text : undefined;
    this.#saved = undefined;
    this.refresh();
  }

  contains(moves: Move[]): boolean {
    return this.lines?.some((line) => startsWith(line.moves, moves)) ?? false;
  }

  /** Saves one more line. If it contradicts a saved reply, the viewer is asked first. */
  async add(added: Line): Promise<void> {
    const { ply } = this.#game.state;
    const lines = await this.#read();
    const rival = lines.find((line) => contradiction(line, added) !== undefined);
    const place = rival && contradiction(rival, added);
    if (rival && place !== undefined) {
      const replies = { Old: rival.texts[place] ?? "", New: added.texts[place] ?? "" };
      const question = t("planning.conditionals.replace_question", replies);
      if (!(await confirmAction(question, t("planning.conditionals.replace")))) {
        return;
      }
    }
    const kept = lines.filter((line) => contradiction(line, added) === undefined);
    await this.#write(ply, [...kept.map(({ moves }) => moves), added.moves]);
  }

  /** Removes the reply that ends the given moves, and all that follows it. */
  async remove(branch: Move[]): Promise<void> {
    const { ply } = this.#game.state;
    const lines = (await this.#read())
      .map(({ moves }) => (startsWith(moves, branch) ? branch.slice(0, -2) : moves))
      .filter((moves) => moves.length > 0);
    await this.#write(ply, lines);
  }

  async #read(): Promise<Line[]> {
    return this.#adopt(await get("/games/{id}/conditionals", { path: this.#game.path }));
  }

  async #write(ply: number, lines: Move[][]): Promise<void> {
    const body = { ply, lines };
    this.#played = undefined;
    this.#adopt(await put("/games/{id}/conditionals", { path: this.#game.path, body }));
  }

  #adopt({ ply, lines, texts }: Saved): Line[] {
    const paired = lines.map((moves, index) => ({ moves, texts: texts[index] ?? [] }));
    this.#saved = { ply, lines: paired };
    this.#redraw();
    return paired;
  }
}

/** Returns the place at which two lines give different replies to the same moves, if they do. */
function contradiction(one: Line, other: Line): number | undefined {
  const parting = one.moves.findIndex((move, index) => move !== other.moves[index]);
  return parting % 2 === 1 ? parting : undefined;
}
