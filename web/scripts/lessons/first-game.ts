// The game that closes the first stage.

import type { NewGame } from "#api";
import { get, post } from "../site/api.ts";
import { leaveFor, onPress } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

/** The id under which the game counts, beside those of the exercises. */
export const firstGame = "first-game";

let unfinishedGame: string | undefined;

export function wireFirstGame(): void {
  onPress(find("#play"), async () => {
    const settings: NewGame = { opponent: "computer", side: "red", level: 1 };
    unfinishedGame ??= (await post("/games", { body: settings })).id;
    const id = unfinishedGame;
    await post("/course/progress", { body: { done: [], game: id } });
    await leaveFor(`/game/${id}`);
  });
}

/** Shows how the learner's game stands, and reports whether it is over. */
export async function followGame(id: string): Promise<boolean> {
  // A game that cannot be fetched, or belongs to a session that has ended, counts as not begun.
  const game = await get("/games/{id}", { path: { id } }).catch(() => undefined);
  unfinishedGame = game?.status === "playing" && game.can.length > 0 ? game.id : undefined;
  if (unfinishedGame) {
    setText(find("#play"), t("lessons.game.resume"));
  } else if (game?.status === "finished") {
    const won = game.result === "1-0";
    setText(find("#game-outcome"), won ? t("lessons.game.won") : t("lessons.game.played"));
    setText(find("#play"), t("lessons.game.again"));
  }
  return game?.status === "finished";
}
