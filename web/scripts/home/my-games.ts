// The visitor's games: those that wait for their move, the rest in play, then the ended ones.

import { finishCards } from "../game/cards.ts";
import { errorText } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { keepFresh } from "../site/events.ts";
import { language } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";

const pageSize = 6;

export function showMyGames(): void {
  const more = find("#more-games");
  const problem = find("#my-games .notice");
  let limit = pageSize;

  const refresh = keepFresh("game", async () => {
    try {
      const games = await get("/pages/home/games", { query: { lang: language, limit } });
      showList(games.list);
      finishCards();
      more.hidden = !games.more;
      setText(problem, "");
    } catch (error) {
      more.hidden = false;
      setText(problem, errorText(error));
      throw error;
    }
  });
  more.addEventListener("click", () => {
    // After a failure the button tries the same games again.
    if (find("#my-games [data-list]").childElementCount === limit && problem.textContent === "") {
      limit += pageSize;
    }
    refresh();
  });
}
