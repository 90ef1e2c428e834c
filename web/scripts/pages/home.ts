import { LivingBoard } from "../home/living-board.ts";
import { showMyLists } from "../home/my-lists.ts";
import { playComputer, termsLike } from "../ladder/opponents.ts";
import { onPress } from "../site/busy.ts";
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
wireNextStep(find("#next-step a"));
for (const slot of findAll("[data-results]")) {
  slot.append(resultSummary(JSON.parse(slot.dataset.results ?? "")));
}

function wireNextStep(link: HTMLElement): void {
  const { plays, like } = link.dataset;
  if (like) {
    // The link itself leads to the form, which is long on a phone.
    link.addEventListener("click", (event) => event.preventDefault());
    onPress(link, () => playComputer(Number(plays), termsLike(JSON.parse(like))));
  }
  link.addEventListener("click", () => {
    // Back may restore the page as it was, with a step that has been taken.
    addEventListener("pageshow", () => location.reload(), { once: true });
  });
}

async function playFirstGame(): Promise<void> {
  await playComputer(1);
  // Back has restored the page as it was, but its visitor now has a game.
  location.reload();
}
