// A player's page works without scripts. This adds the single codes within each family.

import type { PlayerOpening } from "#api";
import { find, findAll, html } from "../site/dom.ts";
import { formatNumber, formatPercent, t } from "../site/i18n.ts";

/** Returns a family's links, made to lead to one of its codes. */
function narrowedLinks(links: HTMLElement, ecco: string): HTMLElement {
  const copy = links.cloneNode(true) as HTMLElement;
  for (const link of findAll<HTMLAnchorElement>("a", copy)) {
    const address = new URL(link.href);
    address.searchParams.set("ecco", ecco);
    link.href = address.href;
  }
  return copy;
}

function codeRow(opening: PlayerOpening, links: HTMLElement): HTMLElement {
  const { ecco, name, games, wins, draws, losses, score } = opening;
  return html(
    "li",
    { class: "opening" },
    html("span", { class: "name" }, `${name} `, html("span", { class: "code" }, ecco)),
    html("strong", { class: "score" }, score === undefined ? "–" : formatPercent(score)),
    html(
      "span",
      { class: "record entry-details" },
      html("b", {}, t("library.games", { Count: games, Number: formatNumber(games) })),
      html("span", {}, t("prepare.record", { Wins: wins, Draws: draws, Losses: losses })),
    ),
    narrowedLinks(links, ecco),
  );
}

function listCodes(family: HTMLElement): void {
  const codes: PlayerOpening[] = JSON.parse(family.dataset.codes ?? "");
  const links = find(".links", family);
  family.append(html("ul", { class: "openings" }, ...codes.map((code) => codeRow(code, links))));
  if (codes.length === 1) {
    links.remove();
  }
}

for (const family of findAll(".family")) {
  listCodes(family);
}
