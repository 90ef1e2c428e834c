// The words with which the trainer answers.

import { readPlacement } from "../board/position.ts";
import { pieceName } from "../site/board-words.ts";
import { find, html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { Standing } from "./exercise.ts";

export interface Feedback {
  text: string;
  tone: "" | "good" | "warn" | "error";
  icon: string;
}

/** Returns what there is to say of a view, if anything. */
export function feedbackOn(view: Standing): Feedback | undefined {
  if (view.status === "solved") {
    const praise = view.flawed ? t("trainer.helped") : t("trainer.solved");
    return { text: view.note ?? praise, tone: "good", icon: "trophy" };
  }
  if (view.status === "shown") {
    return { text: t("trainer.shown"), tone: "", icon: "eye" };
  }
  if (view.status === "slipped") {
    return { text: slipText(view), tone: "error", icon: "close" };
  }
  if (view.hintPoint) {
    return { text: hintText(view, view.hintPoint), tone: "warn", icon: "hint" };
  }
  const hasMoved = view.steps.length > view.begin + 1;
  // In a game, or among stars, most moves will do and deserve no praise.
  const isFound = hasMoved && view.kind === "find" && !view.steps[0]?.stars;
  const text = view.note ?? (isFound ? t("trainer.right") : undefined);
  return text ? { text, tone: "good", icon: "check" } : undefined;
}

function slipText({ note, slip: [move, reply] = [], better }: Standing): string {
  const sentences = [note ?? t("trainer.slipped", { Move: move?.text ?? "" })];
  if (reply) {
    sentences.push(t("trainer.refuted", { Move: reply.text ?? "" }));
  }
  if (better) {
    sentences.push(t("trainer.better", { Move: better.text ?? "" }));
  } else if (!note) {
    sentences.push(t("trainer.try-another"));
  }
  return sentences.join(" ");
}

function hintText({ hintMove, steps }: Standing, point: string): string {
  if (hintMove) {
    return t("trainer.hint-move", { Move: hintMove.text ?? "" });
  }
  const piece = readPlacement(steps.at(-1)?.fen ?? "").get(point);
  return t("trainer.hint-piece", { Piece: piece ? pieceName(piece) : point });
}

/** `isExplained` says that an explanation tells more, so a small screen may leave the feedback out. */
export function showFeedback(feedback: Feedback | undefined, isExplained = false): void {
  const element = find("#feedback");
  find("#trainer").toggleAttribute("data-feedback", feedback !== undefined);
  find("#trainer").toggleAttribute("data-explained", isExplained);
  element.className = `notice ${feedback?.tone ?? ""}`;
  element.replaceChildren();
  if (feedback) {
    element.append(icon(feedback.icon), html("span", {}, feedback.text));
    // A short screen may have it below the fold.
    element.scrollIntoView({ block: "nearest" });
  }
}
