import type { PuzzleView } from "#api";
import { showAgenda } from "../puzzles/agenda.ts";
import { PuzzleExercise } from "../puzzles/exercise.ts";
import { showAfterwards, showStanding } from "../puzzles/sidebar.ts";
import { toastError } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { timeZone } from "../site/preferences.ts";
import type { Standing } from "../trainer/exercise.ts";
import { Trainer } from "../trainer/trainer.ts";

const theme = find<HTMLSelectElement>("#theme");
let current: PuzzleExercise;
/** Whether Next goes on with the missed puzzles. */
let retrying = new URLSearchParams(location.search).get("missed") === "true";

const trainer = new Trainer<Standing>({
  onNext: next,
  onView: () => {
    const { puzzle, wasTriedBefore, wasMissed } = current;
    showAfterwards(puzzle, wasMissed);
    showAgenda(puzzle.player);
    showStanding(puzzle, wasTriedBefore ? 0 : (puzzle.attempt?.ratingChange ?? 0));
  },
});

/** The address names the puzzle, so that a reload keeps it and a link shares it. */
function begin(puzzle: PuzzleView): Promise<void> {
  const { value } = theme;
  retrying &&= puzzle.missed;
  const query = retrying ? "?missed=true" : value && `?theme=${value}`;
  history.replaceState(null, "", `/puzzles/${puzzle.id}${query}`);
  find("#theme-help").textContent = value && t(`puzzles.themes.${value}.about`);
  current = new PuzzleExercise(puzzle);
  return trainer.open(current);
}

async function next(): Promise<void> {
  await begin(await get("/puzzles/next", { query: { theme: theme.value, missed: retrying } }));
}

/** On a first visit the server did not know the time zone, and may have taken another day's puzzle. */
async function firstPuzzle(): Promise<PuzzleView> {
  const { puzzle = "", zone } = find("#trainer").dataset;
  const given: PuzzleView = JSON.parse(puzzle);
  if (location.pathname !== "/puzzles/daily" || zone === timeZone()) {
    return given;
  }
  return get("/puzzles/daily", { query: { zone: timeZone() } }).catch(() => given);
}

theme.addEventListener("change", () => {
  retrying = false;
  next().catch(toastError);
});
void firstPuzzle().then(begin);
