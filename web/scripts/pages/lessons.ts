// The course: progress through the lessons, and the game that closes it.

import type { NewGame } from "#api";
import { forgetProgress, loadProgress } from "../lessons/progress.ts";
import { toastError } from "../site/announce.ts";
import { get, hasSession, post } from "../site/api.ts";
import { leaveFor, onPress } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

/** The id under which the closing game counts, beside those of the exercises. */
const firstGame = "first-game";

const playButton = find("#play");
let doneSteps = new Set<string>();
let unfinishedGame: string | undefined;

function isDone(step: string): boolean {
  return doneSteps.has(step);
}

function drawProgress(): void {
  const steps = [firstGame];
  let nextLesson: string | undefined;
  for (const card of findAll<HTMLAnchorElement>(".lesson-card")) {
    const exercises: string[] = JSON.parse(card.dataset.exercises ?? "[]");
    const complete = exercises.every(isDone);
    setText(find(".lesson-count", card), progressText(exercises));
    find(".tick", card).hidden = !complete;
    if (!complete) {
      nextLesson ??= card.href;
    }
    steps.push(...exercises);
  }

  const done = steps.filter(isDone).length;
  const finished = done === steps.length;
  Object.assign(find("#progress"), { max: steps.length, value: done });
  setText(find("#progress-text"), finished ? t("lessons.finished") : progressText(steps));
  const continueLink = find<HTMLAnchorElement>("#continue");
  continueLink.href = nextLesson ?? "#first-game";
  continueLink.hidden = finished;
  setText(continueLink, done > 0 ? t("lessons.continue") : t("lessons.start"));
  find("#onwards").hidden = !finished;
  find("#reset").hidden = done === 0;
}

function progressText(steps: string[]): string {
  return t("lessons.progress", { Done: steps.filter(isDone).length, Total: steps.length });
}

async function followGame(id: string): Promise<void> {
  // A game that cannot be fetched, or belongs to a session that has ended, counts as not begun.
  const game = await get("/games/{id}", { path: { id } }).catch(() => undefined);
  unfinishedGame = game?.status === "playing" && game.can.length > 0 ? game.id : undefined;
  if (unfinishedGame) {
    setText(playButton, t("lessons.game.resume"));
  } else if (game?.status === "finished") {
    const won = game.result === "1-0";
    setText(find("#game-outcome"), won ? t("lessons.game.won") : t("lessons.game.played"));
    setText(playButton, t("lessons.game.again"));
    await countGame();
  }
}

async function countGame(): Promise<void> {
  if (isDone(firstGame)) {
    return;
  }
  doneSteps.add(firstGame);
  drawProgress();
  if (hasSession()) {
    await post("/course/progress", { body: { done: [firstGame] } });
  }
}

async function play(): Promise<void> {
  const settings: NewGame = { opponent: "computer", side: "red", level: 1 };
  unfinishedGame ??= (await post("/games", { body: settings })).id;
  const id = unfinishedGame;
  await post("/course/progress", { body: { done: [], game: id } });
  await leaveFor(`/game/${id}`);
}

async function refresh(): Promise<void> {
  const { done, game } = await loadProgress();
  doneSteps = new Set(done);
  drawProgress();
  if (game) {
    await followGame(game);
  }
}

onPress(playButton, play);

onPress(find("#reset"), async () => {
  if (await confirmAction(t("lessons.reset-question"), t("lessons.reset"))) {
    await forgetProgress();
    location.reload();
  }
});

// The back button may restore this page as it was before a lesson or the game.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) {
    refresh().catch(toastError);
  }
});

refresh().catch(toastError);
