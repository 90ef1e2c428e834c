// The turning point of a lost game: waits for the review, and then sets its one exercise.

import type { GameSummary, TurningPoint } from "#api";
import { playComputer, termsLike } from "../ladder/opponents.ts";
import { showTablesWait } from "../review/tables-wait.ts";
import { errorText } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { createBoard } from "../site/board.ts";
import { leaveFor, onPress } from "../site/busy.ts";
import { find, icon, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { preference } from "../site/preferences.ts";
import type { ServerMessage } from "../site/routes.ts";
import { LiveSocket } from "../site/socket.ts";
import { isOver, itemOf } from "../trainer/exercise.ts";
import { Trainer } from "../trainer/trainer.ts";

const page = find("#trainer");
const game: GameSummary = JSON.parse(page.dataset.game ?? "");
const side = game.players.you === "black" ? "black" : "red";
let progress: LiveSocket<"/reviews/{id}/socket"> | undefined;

async function look(): Promise<void> {
  showStage("looking");
  try {
    const found = await post("/games/{id}/turning-point", {
      path: { id: game.id },
      query: { notation: preference("notation") },
    });
    showTablesWait(found, () => showJudged(0));
    if (found.pending) {
      progress = new LiveSocket("/reviews/{id}/socket", {
        address: () => ({ path: { id: game.id } }),
        onMessage: follow,
      });
    } else {
      show(found);
    }
  } catch (error) {
    showStage("failed", errorText(error));
  }
}

function follow({ status, judged }: ServerMessage<"/reviews/{id}/socket">): void {
  if (status === "pending") {
    showJudged(judged);
    return;
  }
  progress?.close();
  if (status === "done") {
    void look();
  } else {
    showStage("failed", t("review.failed"));
  }
}

function showJudged(judged: number): void {
  const bar = find<HTMLProgressElement>("#progress progress");
  bar.max = game.ply;
  bar.value = judged;
  setText(find("#progress span"), t("moment.judged", { Done: judged, Total: game.ply }));
}

function showStage(stage: "looking" | "failed" | "exercise" | "no-mistake", problem = ""): void {
  page.dataset.stage = stage;
  setText(find("#problem"), problem);
  find("#look-again").hidden = stage !== "failed";
}

function show({ verdict, mistake }: TurningPoint): void {
  const sentences = [t(`moment.verdict.${verdict}`)];
  if (verdict !== "decided") {
    sentences.push(mistake ? t("moment.verdict.costliest") : t("moment.verdict.no_mistake"));
  }
  setText(find("#verdict"), sentences.join(" "));
  showStage(mistake ? "exercise" : "no-mistake");
  find("#play-on").hidden = verdict !== "time" && verdict !== "early";
  find("#play-again").hidden = mistake !== undefined || !game.rung;
  // The review shows the better move, so its link waits until the exercise is over.
  find("#whole-review").hidden = mistake !== undefined;
  if (mistake) {
    const trainer = new Trainer({
      onNext: playAgain,
      describeTask: () => t("moment.task", { Move: mistake.text }),
      arrows: [{ move: mistake.move, tone: "red", faint: true }],
      onView: (view) => {
        if (isOver(view)) {
          find("#whole-review").hidden = false;
        }
      },
    });
    find("#next").replaceChildren(game.rung ? t("moment.again") : t("review.back"), icon("next"));
    void trainer.open(itemOf(mistake.set, mistake.item));
  }
}

function playAgain(): Promise<unknown> {
  return game.rung ? playComputer(game.rung, termsLike(game)) : leaveFor(`/game/${game.id}`);
}

/** Goes on from the last position with no clock. After a game with a person, the form asks for a level. */
function playOn(): Promise<unknown> {
  const { fen, rules, rung } = game;
  if (rung) {
    return playComputer(rung, { ...termsLike(game), clock: undefined, fen });
  }
  return leaveFor(`/new?${new URLSearchParams({ opponent: "computer", side, rules, fen })}`);
}

createBoard(
  find("#last-position"),
  { fen: game.fen, lastMove: game.lastMove ?? null, orientation: side },
  { viewOnly: true },
);
onPress(find("#look-again"), look);
onPress(find("#play-again"), playAgain);
onPress(find("#play-on"), playOn);
void look();
