// Shares of a number of games, as a ring beside a legend of counts and percentages.

import type { Tally } from "#api";
import { html, svg } from "../site/dom.ts";
import { formatNumber, formatPercent, t } from "../site/i18n.ts";

interface Slice {
  /** The class that colours it. */
  kind: string;
  label: string;
  count: number;
}

const circle = { cx: 50, cy: 50, r: 42, pathLength: 1 };

export function colourChart(tally: Tally): HTMLElement {
  const slices = (["red", "draw", "black"] as const).map((kind) => {
    return { kind, label: t(`site.results.${kind}`), count: tally[kind] };
  });
  return ringChart(slices);
}

export function outcomeChart({ won = 0, draw, lost = 0 }: Tally): HTMLElement {
  return ringChart([
    { kind: "won", label: t("club.stats.won"), count: won },
    { kind: "draw", label: t("site.results.draw"), count: draw },
    { kind: "lost", label: t("club.stats.lost"), count: lost },
  ]);
}

function ringChart(slices: Slice[]): HTMLElement {
  const total = slices.reduce((sum, slice) => sum + slice.count, 0);
  const ring = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, svg("circle", circle));
  const legend = html("dl");
  let start = 0;
  for (const { kind, label, count } of slices) {
    const share = count / Math.max(total, 1);
    const arc = { "stroke-dasharray": `${share} 2`, "stroke-dashoffset": -start };
    if (count > 0) {
      ring.append(svg("circle", { ...circle, ...arc, class: kind }));
    }
    start += share;
    legend.append(
      html(
        "div",
        { class: kind },
        html("dt", {}, label),
        html("dd", { class: "count" }, formatNumber(count)),
        html("dd", { class: "share" }, formatPercent(share, 1)),
      ),
    );
  }
  const centre = html(
    "p",
    {},
    html("strong", {}, formatNumber(total)),
    html("span", { class: "muted small" }, t("club.games_unit", { Count: total })),
  );
  return html("div", { class: "ring-chart" }, html("div", { class: "ring" }, ring, centre), legend);
}
