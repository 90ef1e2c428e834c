import type { Totals } from "#api";
import { html } from "./dom.ts";
import { formatNumber, formatPercent, t } from "./i18n.ts";

const outcomes = ["red", "draw", "black"] as const;

// A narrower segment has no room for its figure, which the label and the legend still give.
const narrowestLabelledShare = 0.14;

function share(results: Totals, outcome: keyof Totals): number {
  return results[outcome] / Math.max(1, results.red + results.draw + results.black);
}

/** Draws the shares of Red wins, draws and Black wins as one bar. */
export function resultBar(results: Totals): HTMLElement {
  const label = outcomes
    .map((outcome) => `${t(`site.results.${outcome}`)} ${formatPercent(share(results, outcome))}`)
    .join(", ");
  const bar = html("div", { class: "result-bar", role: "img", "aria-label": label });
  for (const outcome of outcomes.filter((each) => results[each] > 0)) {
    const part = share(results, outcome);
    const figure = part >= narrowestLabelledShare && formatPercent(part);
    const segment = html("span", { class: outcome }, figure);
    segment.style.flexGrow = String(part);
    bar.append(segment);
  }
  return bar;
}

/** Draws the bar above a legend of counts and percentages. */
export function resultSummary(results: Totals): HTMLElement {
  const entries = outcomes.map((outcome) =>
    html(
      "div",
      { class: outcome },
      html("dt", {}, t(`site.results.${outcome}`)),
      html("dd", { class: "count" }, formatNumber(results[outcome])),
      html("dd", { class: "share" }, formatPercent(share(results, outcome), 1)),
    ),
  );
  const legend = html("dl", { class: "result-legend" }, ...entries);
  return html("div", { class: "result-summary" }, resultBar(results), legend);
}
