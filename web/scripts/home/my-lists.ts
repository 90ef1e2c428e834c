// Keeps the visitor's games, challenges and events up to date.

import { wireSeekLists } from "../club/seek-list.ts";
import { finishCards } from "../game/cards.ts";
import { get, isMember } from "../site/api.ts";
import { keepFresh } from "../site/events.ts";
import { language } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";
import { showMyGames } from "./my-games.ts";

export function showMyLists(lists: HTMLElement): void {
  const query = { lang: language };
  showMyGames(lists);
  keepFresh("tournament", async () => showList(await get("/pages/home/events", { query })));
  // Only a member has a name to be challenged by.
  if (isMember()) {
    wireSeekLists(lists);
    keepFresh("challenge", async () => {
      showList(await get("/pages/home/challenges", { query }));
      finishCards();
    });
  }
}
