// The visitor's games: those that wait for their move, the rest in play, then the finished ones.

import { gameCard } from "../game/game-card.ts";
import type { Summary } from "../game/types.ts";
import { errorText, toastError } from "../site/announce.ts";
import { get, hasSession } from "../site/api.ts";
import { find, html } from "../site/dom.ts";

interface GameList {
  games: Summary[];
  next?: string | number;
}

const pageSize = 6;

/** Fills one list, with a button for the pages after the first. Resolves to its first size. */
async function fill(status: "my-turn" | "ongoing" | "finished"): Promise<number> {
  const section = find(`[data-games="${status}"]`);
  const more = find<HTMLButtonElement>("button", section);
  let before: GameList["next"];
  let count = 0;

  const load = async () => {
    more.disabled = true;
    try {
      const page = await get<GameList>("/games", { status, limit: pageSize, before });
      const games = page.games.filter((game) => status !== "ongoing" || !game.myTurn);
      find(".grid", section).append(...games.map(gameCard));
      before = page.next;
      count += games.length;
    } finally {
      more.disabled = false;
    }
    more.hidden = !before;
    section.hidden = count === 0;
    // A whole page may have been games that the first list shows.
    if (count === 0 && before) {
      await load();
    }
  };
  more.addEventListener("click", () => load().catch(toastError));
  await load();
  return count;
}

export async function showMyGames(): Promise<void> {
  try {
    const lists = hasSession() ? [fill("my-turn"), fill("ongoing"), fill("finished")] : [];
    const counts = await Promise.all(lists);
    find("#no-games").hidden = counts.some((count) => count > 0);
  } catch (error) {
    find("#my-games").append(html("p", { class: "notice error" }, errorText(error)));
  }
}
