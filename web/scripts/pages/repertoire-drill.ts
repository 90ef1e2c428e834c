// The drill of one repertoire. The server chooses each position, and the trainer asks for its move.

import type { RepertoireQuestion } from "#api";
import { type Color, readPlacement } from "../board/position.ts";
import { whyNothingWaits, whyWithheld } from "../repertoire/words.ts";
import { readQuery } from "../site/address.ts";
import { announce, errorText, toast } from "../site/announce.ts";
import { ApiError, get } from "../site/api.ts";
import { describeMove } from "../site/board-words.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { showOpening } from "../site/opening.ts";
import { playSound } from "../site/sound.ts";
import { type Exercise, itemOf, type View } from "../trainer/exercise.ts";
import { Trainer } from "../trainer/trainer.ts";

const replyMilliseconds = 450;

const page = find("#trainer");
const side = page.dataset.side as Color;
const practiseSince: string | undefined =
  readQuery("practise") === null ? undefined : JSON.parse(page.dataset.now ?? "");
/** The latest view, until the drill goes on from it. */
let shown: View | undefined;
let usesKeys = false;
addEventListener("keydown", () => {
  usesKeys = true;
});

const trainer = new Trainer({
  onNext: async (finished) => goOn(finished, await nextAfter(finished)),
  onView: (view) => {
    if (!shown) {
      tellReply(view);
    }
    shown = view;
    if (view.status === "solved" && !view.note) {
      // After a failure the button Next is still there, and reports what is wrong.
      followLine(view).catch(() => undefined);
    }
  },
});

function nextAfter(finished?: View): Promise<RepertoireQuestion> {
  const query = { after: finished?.item, move: finished?.steps.at(-1)?.move, practiseSince };
  return get("/repertoire/{side}/next", { path: { side }, query });
}

/** Within a line the opponent answers unasked. A jump to another place waits for Next. */
async function followLine(finished: View): Promise<void> {
  const pause = new Promise((resolve) => setTimeout(resolve, replyMilliseconds));
  const [question] = await Promise.all([nextAfter(finished), pause]);
  if (question.continues) {
    await goOn(finished, question);
  }
}

async function goOn(finished: View | undefined, question: RepertoireQuestion): Promise<void> {
  if (shown !== finished) {
    return;
  }
  shown = undefined;
  if (!question.item) {
    return showRest(question);
  }
  setText(find("#left"), t("repertoire.drill.left", { Count: question.left }));
  showOpening(find("#opening"), question.opening);
  await trainer.open(skippedIfGone(itemOf(question.set, question.item)));
  if (!usesKeys && question.continues) {
    find("#board").blur(); // or it would show the keyboard's cursor
  }
}

/** Another device may remove or change the position, and a game that begins may withhold it. */
function skippedIfGone(exercise: Exercise): Exercise {
  const skip = async (error: unknown): Promise<never> => {
    const status = error instanceof ApiError ? error.problem.status : 0;
    if (status === 404 || status === 403) {
      toast(status === 404 ? t("repertoire.drill.gone") : errorText(error));
      await goOn(shown, await nextAfter());
    }
    throw error; // which the trainer ignores once it has another exercise
  };
  return {
    open: () => exercise.open().catch(skip),
    move: (view, move) => exercise.move(view, move).catch(skip),
    hint: (view) => exercise.hint(view).catch(skip),
    solution: (view) => exercise.solution(view).catch(skip),
  };
}

function tellReply({ steps }: View): void {
  const [before, move] = [steps.at(-2), steps.at(-1)?.move];
  if (before && move) {
    playSound("move");
    announce(describeMove(readPlacement(before.fen), move));
  }
}

function showRest({ summary }: RepertoireQuestion): void {
  const positions = summary.due + summary.new + summary.later;
  const hasPractised = practiseSince !== undefined && positions > 0;
  const isAllWithheld = summary.withheld !== undefined && positions === 0;
  const reason = hasPractised ? t("repertoire.drill.practised") : whyNothingWaits(summary);
  setText(find("#withheld"), whyWithheld(summary));
  showEnd(isAllWithheld ? "" : reason, positions > 0);
}

function showEnd(reason: string, mayPractise: boolean): void {
  setText(find("#rest-reason"), reason);
  find("#practise").hidden = !mayPractise;
  page.hidden = true;
  find("#rest").hidden = false;
  find("#rest h1").focus();
}

nextAfter().then(
  (question) => goOn(undefined, question),
  (error) => showEnd(errorText(error), false),
);
