import { showMyGames } from "../home/my-games.ts";
import { wireNewGame } from "../home/new-game.ts";
import { findAll } from "../site/dom.ts";
import { resultSummary } from "../site/result-bar.ts";

wireNewGame();
showMyGames();
for (const slot of findAll("[data-results]")) {
  slot.append(resultSummary(JSON.parse(slot.dataset.results ?? "")));
}
