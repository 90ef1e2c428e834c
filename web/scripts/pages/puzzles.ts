import type { PuzzleView } from "#api";
import { PuzzleExercise } from "../puzzles/exercise.ts";
import { showAfterwards, showStanding } from "../puzzles/sidebar.ts";
import { toastError } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { Standing } from "../trainer/exercise.ts";
import { Trainer } from "../trainer/trainer.ts";

const theme = find<HTMLSelectElement>("#theme");
let current: PuzzleExercise;

const trainer = new Trainer<Standing>({
  onNext: next,
  onView: () => {
    const { puzzle, wasTriedBefore } = current;
    showAfterwards(puzzle);
    showStanding(puzzle, wasTriedBefore ? 0 : (puzzle.attempt?.ratingChange ?? 0));
  },
});

/** The address names the puzzle, so that a reload keeps it and a link shares it. */
function begin(puzzle: PuzzleView): Promise<void> {
  const { value } = theme;
  history.replaceState(null, "", `/puzzles/${puzzle.id}${value && `?theme=${value}`}`);
  find("#theme-help").textContent = value && t(`puzzles.themes.${value}.about`);
  current = new PuzzleExercise(puzzle);
  return trainer.open(current);
}

async function next(): Promise<void> {
  await begin(await get("/puzzles/next", { query: { theme: theme.value } }));
}

theme.addEventListener("change", () => next().catch(toastError));
void begin(JSON.parse(find("#trainer").dataset.puzzle ?? ""));
