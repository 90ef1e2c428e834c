// What stands beside a puzzle's board: its themes and the player's record.

import type { PuzzleAttempt, PuzzleView } from "#api";
import { puzzleDraft } from "../sets/draft.ts";
import { find, html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

const outcomeLooks: Record<PuzzleAttempt["outcome"], { tone: string; icon: string }> = {
  solved: { tone: "good", icon: "check" },
  failed: { tone: "bad", icon: "close" },
  hinted: { tone: "warn", icon: "hint" },
};

/** Says what a puzzle was about, once it is over. */
export function showAfterwards(puzzle: PuzzleView, wasMissed: boolean): void {
  find("#afterwards").hidden = !puzzle.over;
  find("#fate").textContent = fateOf(puzzle, wasMissed);
  find("#themes").replaceChildren(...(puzzle.themes ?? []).map(themeLink));
  find("#difficulty").textContent = t("puzzles.rating", { Rating: puzzle.rating });
  find<HTMLAnchorElement>("#analyse").href = `/analysis?${analysisQuery(puzzle)}`;
  find<HTMLAnchorElement>("#to-set").href = puzzleDraft(puzzle);
}

function fateOf({ missed }: PuzzleView, wasMissed: boolean): string {
  if (missed) {
    return t("puzzles.missed.returns");
  }
  return wasMissed ? t("puzzles.missed.cleared") : "";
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
