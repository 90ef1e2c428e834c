// A game's terms and outcome in words.

import type { GameState, Seats, TimeControl } from "#api";
import { formatNumber, t } from "../site/i18n.ts";

export function describeTime(control: TimeControl | undefined): string {
  if (control?.days) {
    return t("table.time.days", { Count: control.days });
  }
  if (!control?.initial) {
    return t("table.time.untimed");
  }
  const parts = [t("table.time.minutes", { Minutes: formatNumber(control.initial / 60) })];
  if (control.increment) {
    parts.push(t("table.time.increment", { Seconds: control.increment }));
  }
  if (control.moveLimit) {
    parts.push(t("table.time.move_limit", { Seconds: control.moveLimit }));
  }
  return parts.join(" ");
}

type Outcome = Pick<GameState, "status" | "result" | "reason">;

/** Reports whether the viewer won, or undefined if nobody did or they did not play one side. */
export function viewerWon({ result }: Outcome, you: Seats["you"]): boolean | undefined {
  const decided = result === "1-0" || result === "0-1";
  return decided && you && you !== "both" ? (result === "1-0") === (you === "red") : undefined;
}

/** Says how a game ended; given the viewer's seat, from their point of view. */
export function describeResult(outcome: Outcome, you?: Seats["you"]): string {
  const won = viewerWon(outcome, you);
  if (won !== undefined) {
    return won ? t("table.result.won") : t("table.result.lost");
  }
  if (outcome.status === "aborted") {
    return outcome.reason === "voided" ? t("table.result.voided") : t("table.result.aborted");
  }
  if (outcome.result === "1/2-1/2") {
    return t("rules.result.draw");
  }
  return outcome.result === "1-0" ? t("rules.result.red") : t("rules.result.black");
}

export function isOver({ status }: Pick<GameState, "status">): boolean {
  return status === "finished" || status === "aborted";
}
