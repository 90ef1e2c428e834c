// The path: progress through its stages, and where to go on.

import { firstGame, followGame, wireFirstGame } from "../lessons/first-game.ts";
import { forgetProgress, loadProgress } from "../lessons/progress.ts";
import { isDone, Stage, type Step } from "../lessons/stages.ts";
import { toastError } from "../site/announce.ts";
import { del, hasSession, post } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

const basics = new Stage(find<HTMLDetailsElement>("#basics"));
const later = findAll<HTMLDetailsElement>(".stage:not(#basics)").map((stage) => new Stage(stage));
const stages = [basics, ...later];
const continueLink = find<HTMLAnchorElement>("#continue");

/** The server has named a step, but does not know what only this browser has stored. */
function nextStep(): Step | undefined {
  const steps = stages.flatMap((stage) => stage.steps);
  const named = steps.findIndex((step) => step.address === continueLink.getAttribute("href"));
  return [...steps.slice(named), ...steps].find((step) => !isDone(step));
}

function draw(): void {
  for (const stage of stages) {
    stage.draw();
  }
  const next = nextStep();
  find("#next-step").hidden = !next;
  find("#onwards").hidden = next !== undefined;
  setText(find("#milestone"), next ? milestoneBefore(next.stage) : t("path.finished"));
  if (next) {
    const isStarted = stages.some((stage) => stage.isStarted);
    setText(continueLink, isStarted ? t("lessons.continue") : t("lessons.start"));
    continueLink.setAttribute("href", next.address);
    setText(find("#next-stage"), find("h2", next.stage.element).textContent ?? "");
    setText(find("#next-name"), find(".step-name", next.element).textContent ?? "");
  }
}

/** Congratulates somebody who stands between two stages. */
function milestoneBefore(stage: Stage): string {
  const previous = stages[stages.indexOf(stage) - 1];
  if (!previous?.isComplete || stage.isStarted) {
    return "";
  }
  return `${t("path.complete", { Name: previous.name })} ${t(`path.${previous.element.id}.ending`)}`;
}

/** Opens the stage that the address names, or that holds what it names. */
function revealTarget(): void {
  const target = document.getElementById(location.hash.slice(1));
  const stage = target?.closest("details");
  if (target && stage) {
    stage.open = true;
    target.scrollIntoView();
  }
}

async function startOver(stage: Stage): Promise<void> {
  const question = t("path.reset-question", { Name: stage.name });
  if (!(await confirmAction(question, t("lessons.reset"), t("path.reset-detail")))) {
    return;
  }
  if (stage === basics) {
    await forgetProgress();
  } else {
    await del("/sets/{set}/progress", { path: { set: stage.element.dataset.set ?? "" } });
  }
  location.hash = stage.element.id;
  location.reload();
}

async function addBasics(): Promise<void> {
  const { done, game } = await loadProgress();
  for (const exercise of done) {
    basics.solved.add(exercise);
  }
  draw();
  if (game && (await followGame(game)) && !done.includes(firstGame)) {
    basics.solved.add(firstGame);
    draw();
    // A later game takes this one's place, and must not undo the step.
    if (hasSession()) {
      await post("/course/progress", { body: { done: [firstGame] } });
    }
  }
}

wireFirstGame();
for (const stage of stages) {
  onPress(find(".stage-reset", stage.element), () => startOver(stage));
}
continueLink.addEventListener("click", () => {
  basics.element.open ||= continueLink.hash !== "";
});
window.addEventListener("hashchange", revealTarget);

// The back button may restore this page as it was before a lesson or the game.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) {
    location.reload();
  }
});

draw();
revealTarget();
addBasics().catch(toastError);
