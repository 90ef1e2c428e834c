// The review at a glance: its progress, each side's accuracy and faults, and the ways on.

import type { Review } from "#api";
import type { Color } from "../board/position.ts";
import { apiURL } from "../site/api.ts";
import { sideName } from "../site/board-words.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { formatPercent, t } from "../site/i18n.ts";
import { preference } from "../site/preferences.ts";
import type { Query } from "../site/routes.ts";
import { describeReviewer, drawEngineChoice } from "./engine-choice.ts";
import { faultsOf } from "./faults.ts";
import { type Grade, grades } from "./grades.ts";

const messageOfResult: Record<string, string> = {
  "1-0": "rules.result.red",
  "0-1": "rules.result.black",
  "1/2-1/2": "rules.result.draw",
};

export function drawSummary(review: Review): void {
  find("#review").dataset.status = review.status;
  const result = messageOfResult[review.result];
  const facts = [review.title, result && t(result), describeReviewer(review)];
  setText(find("#facts"), facts.filter(Boolean).join(" · "));
  drawEngineChoice(review);
  drawProgress(review);
  drawSide(review, "red");
  drawSide(review, "black");
  drawLinks(review);
}

function drawProgress({ status, judged, moves, waiting }: Review): void {
  const cancelled = status === "cancelled";
  find("#progress").hidden = status !== "pending" && !cancelled;
  const bar = find<HTMLProgressElement>("#progress progress");
  bar.max = moves.length;
  bar.value = judged;
  const underWay = judged === 0 ? "review.waiting" : "review.working";
  const text = cancelled ? "review.cancelled" : underWay;
  setText(find("#progress span"), t(text, { Done: judged, Total: moves.length }));
  const button = find("#progress button");
  button.hidden = !waiting && !cancelled;
  setText(button, t(cancelled ? "review.resume" : "site.cancel"));
}

function drawSide(review: Review, side: Color): void {
  const card = find(`#side-${side}`);
  const { name, accuracy } = review[side];
  setText(find(".name", card), name || sideName(side));
  setText(find(".accuracy", card), accuracy === undefined ? "–" : formatPercent(accuracy / 100));
  for (const button of findAll<HTMLButtonElement>("[data-grade]", card)) {
    const grade = button.dataset.grade as Grade;
    const count = faultsOf(review, [grade], side).length;
    setText(button, t(`review.count.${grade}`, { Count: count }));
    button.disabled = count === 0;
  }
  const retry = find(".retry", card);
  retry.hidden = review.status !== "done" || faultsOf(review, grades, side).length === 0;
  retry.classList.toggle("primary", review.you === side);
  setText(retry, t(review.you === side ? "review.retry.mine" : "review.retry.theirs"));
}

function drawLinks({ id, status, siteGame }: Review): void {
  for (const link of findAll<HTMLAnchorElement>("#review [data-format]")) {
    const format = link.dataset.format as Query<"get", "/reviews/{id}/download">["format"];
    link.href = apiURL("/reviews/{id}/download", {
      path: { id },
      query: { format, pieces: preference("pieces") },
    });
    link.hidden = status !== "done";
  }
  find("#analyse").hidden = status !== "done";
  const game = find<HTMLAnchorElement>("#game-link");
  game.href = `/game/${siteGame}`;
  game.hidden = !siteGame;
}
