// Leads a turn-based player from one game to the most urgent of the others that wait for them.

import { get } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { keepFresh } from "../site/events.ts";
import { t } from "../site/i18n.ts";
import type { LiveGame } from "./live-game.ts";

let next: { id: string; count: number } | undefined;

export function watchOtherGames(game: LiveGame): void {
  const { id } = game.terms;
  if (!game.turnBased) {
    return;
  }
  // The link is a convenience, so a failure to fetch it is not worth a message.
  keepFresh("game", async () => {
    const { games, count } = await get("/me/waiting-games", { query: { except: id, limit: 1 } });
    next = games[0] && { id: games[0].id, count };
    drawNextGame(game);
  });
}

export function drawNextGame(game: LiveGame): void {
  const link = find<HTMLAnchorElement>("#next-game");
  link.hidden = !next || !game.side || game.can("move");
  link.href = `/game/${next?.id ?? ""}`;
  setText(find("span", link), t("table.next_game", { Number: next?.count ?? 0 }));
}
