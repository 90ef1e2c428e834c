// What stands beside a puzzle's board: the verdict, the solution and the player's record.

import type { PuzzleAttempt, PuzzleView } from "#api";
import { setCurrentStep } from "../site/aria.ts";
import { find, html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

export type Verdict = "start" | "hint" | "right" | "wrong" | "refused" | "solved" | "shown";

const looks: Record<Verdict, { tone: string; icon?: string }> = {
  start: { tone: "" },
  hint: { tone: "shown", icon: "hint" },
  right: { tone: "good", icon: "check" },
  wrong: { tone: "bad", icon: "close" },
  refused: { tone: "shown", icon: "warning" },
  solved: { tone: "good", icon: "trophy" },
  shown: { tone: "shown", icon: "eye" },
};

const outcomeLooks: Record<PuzzleAttempt["outcome"], { tone: string; icon: string }> = {
  solved: { tone: "good", icon: "check" },
  failed: { tone: "bad", icon: "close" },
  hinted: { tone: "warn", icon: "hint" },
};

/** `reason` stands in for the usual advice. */
export function showVerdict(verdict: Verdict, puzzle: PuzzleView, reason?: string): void {
  const look = looks[verdict];
  find("#verdict").className = `verdict ${look.tone}`;
  find("#verdict-icon").replaceChildren(...(look.icon ? [icon(look.icon)] : []));
  for (const side of ["red", "black"]) {
    find(`#general-${side}`).hidden = verdict !== "start" || side !== puzzle.side;
  }
  const title = verdict === "start" ? puzzle.side : verdict;
  find("#verdict-title").textContent = t(`puzzles.verdict.${title}`);
  const isRepeat = verdict === "start" && puzzle.attempt !== undefined;
  const hadHelp = verdict === "solved" && puzzle.attempt?.outcome !== "solved";
  const advice = (isRepeat && "repeat") || (hadHelp && "helped") || verdict;
  find("#verdict-text").textContent = reason ?? t(`puzzles.advice.${advice}`);
}

/** Shows the buttons that suit the puzzle, and once it is over its solution and themes. */
export function showTask(puzzle: PuzzleView, onStep: (index: number) => void): void {
  find("#solving").hidden = puzzle.over;
  find("#afterwards").hidden = !puzzle.over;
  if (!puzzle.over) {
    return;
  }
  const buttons = puzzle.steps.map((step, index) => {
    const label = step.text ? undefined : t("explorer.first");
    const button = html("button", { "aria-label": label }, step.text ?? icon("first"));
    button.addEventListener("click", () => onStep(index));
    return button;
  });
  find("#line").replaceChildren(...buttons);
  find("#themes").replaceChildren(...(puzzle.themes ?? []).map(themeLink));
  find("#difficulty").textContent = t("puzzles.rating", { Rating: puzzle.rating });
  find<HTMLAnchorElement>("#analyse").href = `/analysis?${analysisQuery(puzzle)}`;
}

export function markStep(shown: number): void {
  for (const [index, button] of [...find("#line").children].entries()) {
    setCurrentStep(button, index === shown);
  }
}

function themeLink(theme: string): HTMLElement {
  const title = t(`puzzles.themes.${theme}.about`);
  const name = t(`puzzles.themes.${theme}.name`);
  return html("a", { class: "badge", href: `/puzzles?theme=${theme}`, title }, name);
}

function analysisQuery({
  library,
  ply,
  side,
  steps: [start, ...rest],
}: PuzzleView): URLSearchParams {
  if (library) {
    return new URLSearchParams({ library: String(library), ply: String(ply), side });
  }
  const moves = rest.map(({ move }) => move).join(",");
  return new URLSearchParams({ fen: start?.fen ?? "", moves, ply: "0", side });
}

/** `change` is what this visit has done to the rating. */
export function showStanding({ player }: PuzzleView, change: number): void {
  find("#rating").textContent = `${player.rating}${player.provisional ? "?" : ""}`;
  const badge = find("#change");
  badge.hidden = change === 0;
  badge.className = `badge ${change > 0 ? "good" : "bad"}`;
  badge.textContent = `${change > 0 ? "+" : "−"}${Math.abs(change)}`;
  find("#recent").replaceChildren(...player.recent.map(attemptLink));
  find("#record").textContent =
    player.tried === 0
      ? t("puzzles.no_record")
      : t("puzzles.record", { Solved: player.solved, Tried: player.tried });
}

function attemptLink({ puzzle, outcome }: PuzzleAttempt): HTMLElement {
  const look = outcomeLooks[outcome];
  const title = t(`puzzles.outcome.${outcome}`);
  const attributes = { href: `/puzzles/${puzzle}`, title, "aria-label": title };
  return html("li", {}, html("a", { class: `badge ${look.tone}`, ...attributes }, icon(look.icon)));
}
