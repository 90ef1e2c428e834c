// The review page. It asks for the review if there is none yet, and follows its progress.

import type { Review, ReviewRequest } from "#api";
import type { Board } from "../board/board.ts";
import type { Color } from "../board/position.ts";
import { DepartureCard } from "../repertoire/departure.ts";
import { Drill } from "../review/drill.ts";
import { faultsOf, nextOf } from "../review/faults.ts";
import { type Grade, grades } from "../review/grades.ts";
import { drawSummary } from "../review/summary.ts";
import { showTablesWait } from "../review/tables-wait.ts";
import { Walkthrough } from "../review/walkthrough.ts";
import { addressedSide, flipAndKeep, keepInQuery, readQuery } from "../site/address.ts";
import { errorText, toast } from "../site/announce.ts";
import { ApiError, ensureSession, get, post } from "../site/api.ts";
import { createBoard } from "../site/board.ts";
import { onPress } from "../site/busy.ts";
import { coalesce } from "../site/coalesce.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import { LiveSocket } from "../site/socket.ts";
import { wireStepping } from "../site/stepping.ts";

const page = find("#review");
const existing: Review | null = JSON.parse(page.dataset.review ?? "");
const wanted: ReviewRequest | null = JSON.parse(page.dataset.request ?? "");
let review: Review | undefined;
let progress: LiveSocket<"/reviews/{id}/socket"> | undefined;
const refresh = coalesce(fetchReview);

const attempt = (move: string) => drill.attempt(move);
const board: Board = createBoard(find("#board"), {}, { onMove: attempt, onRefused: attempt });
const departure = new DepartureCard();
const walkthrough = new Walkthrough(board);
const drill: Drill = new Drill(board, () => review && walkthrough.show(review));

function show(latest: Review): void {
  if (!review) {
    board.set({ orientation: addressedSide(latest.you) });
    walkthrough.ply = addressedPly(latest);
  }
  review = latest;
  drawSummary(latest);
  showTablesWait(latest, refresh);
  find("#recheck").hidden = !latest.outdated;
  if (latest.siteGame && latest.you) {
    departure.show(latest.siteGame);
  }
  if (!drill.active) {
    walkthrough.show(latest);
  }
  showProblem(latest.problem?.detail ?? (latest.status === "failed" ? t("review.failed") : ""));
  if (latest.status === "pending") {
    progress ??= followProgress(latest.id);
  } else {
    progress?.close();
    progress = undefined;
  }
}

function addressedPly({ moves }: Review): number {
  const ply = Number(readQuery("ply"));
  return Number.isInteger(ply) && ply > 0 ? Math.min(ply, moves.length) : 0;
}

/** Each new connection begins with a message, so the page outlives a restart of the server. */
function followProgress(id: string): LiveSocket<"/reviews/{id}/socket"> {
  return new LiveSocket("/reviews/{id}/socket", {
    address: () => ({ path: { id } }),
    onMessage: refresh,
    // The request that follows shows why the socket closed.
    onConnection: (connected) => connected || refresh(),
  });
}

async function fetchReview(): Promise<void> {
  try {
    const shown = review;
    if (!shown) {
      return;
    }
    const latest = await get("/reviews/{id}", { path: { id: shown.id } });
    if (review === shown) {
      show(latest);
    } else {
      // The answer to a button came meanwhile, and either of the two may be the newer.
      void refresh();
    }
  } catch (error) {
    showProblem(errorText(error));
    const status = error instanceof ApiError ? error.problem.status : 0;
    if (status >= 400 && status < 500) {
      progress?.close();
      progress = undefined;
    }
  }
}

async function request(): Promise<void> {
  try {
    await ensureSession();
    const latest = await post("/reviews", {
      body: review ? { review: review.id } : (wanted ?? {}),
    });
    history.replaceState(null, "", `/review/${latest.id}${location.search}`);
    keepInQuery({ library: "" });
    show(latest);
  } catch (error) {
    showProblem(errorText(error));
  }
}

async function cancel(id: string): Promise<void> {
  const latest = await post("/reviews/{id}/cancel", { path: { id } });
  show(latest);
  if (latest.status === "pending") {
    toast(t("review.shared"));
  }
}

async function cancelOrResume(): Promise<void> {
  if (review?.waiting) {
    await cancel(review.id);
  } else if (review) {
    await request();
  }
}

function showProblem(text: string): void {
  setText(find("#problem p"), text);
  find("#problem").hidden = text === "";
}

function goToFault(wanted: Grade[], side?: Color): void {
  const ply = review && nextOf(faultsOf(review, wanted, side), walkthrough.ply);
  if (ply) {
    if (drill.active) {
      drill.stop();
    }
    walkthrough.go(ply);
    find("#board").scrollIntoView({ block: "nearest" });
  }
}

function flip(): void {
  flipAndKeep(board);
  if (!drill.active) {
    walkthrough.draw();
  }
}

for (const side of ["red", "black"] as const) {
  const card = find(`#side-${side}`);
  for (const button of findAll("[data-grade]", card)) {
    button.addEventListener("click", () => goToFault([button.dataset.grade as Grade], side));
  }
  find(".retry", card).addEventListener("click", () => review && drill.start(review, side));
}
find("#next-fault").addEventListener("click", () => goToFault(grades));
find("#flip").addEventListener("click", flip);
onPress(find("#problem button"), request);
onPress(find("#recheck"), request);
onPress(find("#progress button"), cancelOrResume);
wireStepping((step) => drill.active || walkthrough.step(step), {
  b: () => find("#board").focus(),
  f: flip,
  n: () => drill.active || goToFault(grades),
});
onPreference("notation", refresh);
onPreference("pieces", () => review && drawSummary(review));

if (existing) {
  show(existing);
} else {
  void request();
}
