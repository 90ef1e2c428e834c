import type { PuzzleView } from "#api";
import { Trainer } from "../puzzles/trainer.ts";
import { toastError } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { wireArrowKeys } from "../site/stepping.ts";

const theme = find<HTMLSelectElement>("#theme");
const first: PuzzleView = JSON.parse(find("#puzzle").dataset.puzzle ?? "");
const trainer = new Trainer(first);

/** The address names the puzzle, so that a reload keeps it and a link shares it. */
function showChoice(puzzle: PuzzleView): void {
  const { value } = theme;
  history.replaceState(null, "", `/puzzles/${puzzle.id}${value && `?theme=${value}`}`);
  find("#theme-help").textContent = value && t(`puzzles.themes.${value}.about`);
}

async function next(): Promise<void> {
  const puzzle = await get("/puzzles/next", { query: { theme: theme.value } });
  trainer.begin(puzzle);
  trainer.holdBackHelp();
  showChoice(puzzle);
}

onPress(find("#hint"), async () => trainer.hint());
onPress(find("#solution"), async () => trainer.giveUp());
onPress(find("#next"), async () => {
  await next();
  find("#board").focus();
});
theme.addEventListener("change", () => next().catch(toastError));
wireArrowKeys((stride) => trainer.step(stride));
showChoice(first);
