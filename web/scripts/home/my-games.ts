// The visitor's games: those that wait for their move, the rest in play, then the finished ones.

import type { GameSummary } from "#api";
import { gameCard } from "../game/game-card.ts";
import { errorText } from "../site/announce.ts";
import { get, hasSession } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import type { Query } from "../site/routes.ts";

const pageSize = 6;

/** The lists still to be fetched, each with the place to go on from. */
const lists: Query<"get", "/games">[] = [
  { status: "my-turn" },
  { status: "ongoing" },
  { status: "finished" },
];
const seen = new Set<string>();
const unshown: GameSummary[] = [];

/** Fetches one game more than a page, to learn whether there are more. */
async function fetchPage(): Promise<void> {
  for (let list = lists[0]; list && unshown.length <= pageSize; list = lists[0]) {
    const { games, next } = await get("/games", { query: { ...list, limit: pageSize + 1 } });
    for (const game of games.filter(({ id }) => !seen.has(id))) {
      seen.add(game.id);
      unshown.push(game);
    }
    list.before = next;
    if (!next) {
      lists.shift();
    }
  }
}

async function showPage(): Promise<void> {
  const more = find<HTMLButtonElement>("#more-games");
  const problem = find("#my-games .notice");
  more.disabled = true;
  try {
    await fetchPage();
    find("#my-games .grid").append(...unshown.splice(0, pageSize).map(gameCard));
    find("#no-games").hidden = seen.size > 0;
    more.hidden = unshown.length === 0;
    setText(problem, "");
  } catch (error) {
    more.hidden = false;
    setText(problem, errorText(error));
  }
  more.disabled = false;
}

export function showMyGames(): void {
  find("#more-games").addEventListener("click", showPage);
  if (hasSession()) {
    void showPage();
  }
}
