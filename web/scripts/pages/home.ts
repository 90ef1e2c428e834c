import { LivingBoard } from "../home/living-board.ts";
import { showMyLists } from "../home/my-lists.ts";
import { ensureSession, post } from "../site/api.ts";
import { leaveFor, onPress } from "../site/busy.ts";
import { find, findAll } from "../site/dom.ts";
import { resultSummary } from "../site/result-bar.ts";

const lists = document.querySelector<HTMLElement>("#my-lists");
if (lists) {
  showMyLists(lists);
}
if (document.querySelector("#welcome")) {
  new LivingBoard(find("#living-board"));
  onPress(find("#play-now"), playFirstGame);
}
for (const slot of findAll("[data-results]")) {
  slot.append(resultSummary(JSON.parse(slot.dataset.results ?? "")));
}

async function playFirstGame(): Promise<void> {
  await ensureSession();
  const game = await post("/games", { body: { opponent: "computer", level: 1, side: "red" } });
  await leaveFor(`/game/${game.id}`);
  // Back has restored the page as it was, but its visitor now has a game.
  location.reload();
}
