// The card that says where a finished game left the visitor's repertoire.

import type { RepertoireDeparture, RepertoireMove } from "#api";
import { get } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import { Changes, treeOfLine } from "./changes.ts";

export class DepartureCard {
  readonly #card = find("#departure");
  #game: string | undefined;
  #departure: RepertoireDeparture | undefined;

  constructor() {
    // The card is not drawn again after an addition, since it tells of the lines before it.
    const changes = new Changes(this.#card, () => undefined);
    onPress(find(".add", this.#card), async () => {
      if (this.#departure) {
        const { side, fen, sequel } = this.#departure;
        const moves = sequel.map(({ move }) => move);
        await changes.add(side, treeOfLine(fen, moves));
      }
    });
    onPreference("notation", () => void this.#load());
  }

  /** Looks a finished game of the visitor's up, unless that has been done. */
  show(game: string): void {
    if (this.#game !== game) {
      this.#game = game;
      void this.#load();
    }
  }

  async #load(): Promise<void> {
    const id = this.#game;
    if (!id) {
      return;
    }
    try {
      this.#departure = (await get("/games/{id}/repertoire", { path: { id } })).departure;
    } catch {
      this.#game = undefined; // so that the page's next drawing asks again
      return;
    }
    this.#card.hidden = !this.#departure;
    if (this.#departure) {
      this.#draw(id, this.#departure);
    }
  }

  #draw(game: string, { side, cause, ply, number, expected, sequel }: RepertoireDeparture): void {
    const part = (selector: string) => find(selector, this.#card);
    const played = { Number: number, Move: sequel[0]?.text ?? "" };
    setText(part(".cause"), t(`repertoire.departure.${cause}`, played));
    setText(
      part(".expected"),
      t("repertoire.departure.expected", { Moves: list(expected, " / ") }),
    );
    part(".expected").hidden = expected.length === 0;
    part(".position").setAttribute("href", `/analysis?game=${game}&ply=${ply}`);
    part("h2 a").setAttribute("href", `/repertoire?side=${side}`);
    setText(part(".add span"), t("repertoire.departure.add", { Moves: list(sequel, " ") }));
    part(".add").hidden = sequel.length === 0;
  }
}

function list(moves: RepertoireMove[], separator: string): string {
  return moves.map(({ text }) => text).join(separator);
}
