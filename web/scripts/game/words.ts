// A game's terms and outcome in words.

import { formatNumber, t } from "../site/i18n.ts";
import type { State, TimeControl } from "./types.ts";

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

export function describeResult({ status, result }: Pick<State, "status" | "result">): string {
  if (status === "aborted") {
    return t("table.result.aborted");
  }
  if (result === "1/2-1/2") {
    return t("rules.result.draw");
  }
  return result === "1-0" ? t("rules.result.red") : t("rules.result.black");
}

export function isOver({ status }: Pick<State, "status">): boolean {
  return status === "finished" || status === "aborted";
}
