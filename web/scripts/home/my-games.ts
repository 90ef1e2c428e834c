// The visitor's games: those that wait for them, and the others.

import type { MyGames } from "#api";
import { finishCards } from "../game/cards.ts";
import { errorText } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { keepFresh } from "../site/events.ts";
import { language } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";
import { countDownFrom } from "./time-left.ts";

/** How many games each list starts with, as in pages/my_games.go, and adds at a press. */
const steps = { waitingLimit: 12, limit: 6 };

export function showMyGames(lists: HTMLElement): void {
  const problem = find("#games-problem");
  const limits = { ...steps };
  finishCards();
  countDownFrom(Number(lists.dataset.now));

  const refresh = keepFresh("game", async () => {
    try {
      show(await get("/pages/home/games", { query: { lang: language, ...limits } }));
      setText(problem, "");
    } catch (error) {
      setText(problem, errorText(error));
      throw error;
    }
  });
  // The moves of a live game are not events, but its small board hears of them.
  lists.addEventListener("position", refresh);

  function wireMore(section: string, limit: keyof typeof limits): void {
    find(`${section} .more`).addEventListener("click", () => {
      // Counted from what is shown, so that a press after a failure asks for the same again.
      limits[limit] = findAll(`${section} .game-card`).length + steps[limit];
      refresh();
    });
  }
  wireMore("#waiting-games", "waitingLimit");
  wireMore("#my-games", "limit");
}

function show(games: MyGames): void {
  const focused = document.activeElement?.closest<HTMLElement>(".game-card")?.dataset.key;
  showList(games.waiting);
  showList(games.list);
  // A game that goes from one list to the other gets a new card.
  findAll(".game-card")
    .find((card) => card.dataset.key === focused)
    ?.focus({ preventScroll: true });

  setText(find("#waiting-total"), games.waitingCount > 0 ? String(games.waitingCount) : "");
  find("#more-waiting").hidden = !games.moreWaiting;
  find("#more-games").hidden = !games.more;
  finishCards();
  countDownFrom(games.now);
}
