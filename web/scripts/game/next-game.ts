// Leads a turn-based player from one game to the next in which it is their turn.

import type { GameSummary } from "#api";
import { get } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { keepFresh } from "../site/events.ts";
import { t } from "../site/i18n.ts";
import type { LiveGame, Terms } from "./live-game.ts";

let waiting: GameSummary[] = [];

function isTurnBased({ opponent, clock }: Pick<Terms, "opponent" | "clock">): boolean {
  return opponent === "friend" && !clock?.initial;
}

export function watchOtherGames(game: LiveGame): void {
  if (!isTurnBased(game.terms)) {
    return;
  }
  // The link is a convenience, so a failure to fetch it is not worth a message.
  keepFresh("game", async () => {
    const { games } = await get("/games", { query: { status: "my-turn" } });
    waiting = games.filter((each) => each.id !== game.terms.id && isTurnBased(each));
    drawNextGame(game);
  });
}

export function drawNextGame(game: LiveGame): void {
  const link = find<HTMLAnchorElement>("#next-game");
  link.hidden = waiting.length === 0 || !game.side || game.can("move");
  link.href = `/game/${waiting.at(-1)?.id ?? ""}`;
  setText(find("span", link), t("table.next_game", { Number: waiting.length }));
}
