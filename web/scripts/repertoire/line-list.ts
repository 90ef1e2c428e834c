// A repertoire's lines, under the names of their openings.

import type { RepertoireLine } from "#api";
import type { Color } from "../board/position.ts";
import { onPress } from "../site/busy.ts";
import { html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { openingLabel } from "../site/opening.ts";

type Remove = (line: RepertoireLine) => Promise<void>;

/** Returns a section for each run of lines in the same opening. */
export function lineSections(lines: RepertoireLine[], side: Color, remove: Remove): HTMLElement[] {
  const sections: HTMLElement[] = [];
  let list: HTMLElement | undefined;
  for (const [at, line] of lines.entries()) {
    const above = lines[at - 1];
    if (!list || above?.opening?.code !== line.opening?.code) {
      list = html("ul");
      sections.push(html("section", { class: "card line-group" }, heading(line), list));
    }
    list.append(html("li", {}, link(line, above, side), removeButton(line, remove)));
  }
  return sections;
}

function heading({ opening }: RepertoireLine): HTMLElement {
  return html("h3", {}, ...(opening ? openingLabel(opening) : [t("explorer.unnamed")]));
}

/** The moves that the line above has too are faint, so that the eye finds the difference. */
function link(line: RepertoireLine, above: RepertoireLine | undefined, side: Color): HTMLElement {
  const shared = line.moves.findIndex(({ move }, ply) => move !== above?.moves[ply]?.move);
  const moves = line.moves.flatMap(({ text }, ply) => {
    const number = ply % 2 === 0 ? `${ply / 2 + 1}. ` : "";
    return [html("span", { class: ply < shared ? "shared" : undefined }, number + text), " "];
  });
  const joins = line.joins && html("span", { class: "badge" }, t("repertoire.lines.joins"));
  const played = line.moves.map(({ move }) => move).join(",");
  return html("a", { href: `/analysis?moves=${played}&side=${side}` }, ...moves, joins);
}

function removeButton(line: RepertoireLine, remove: Remove): HTMLElement {
  const label = t("repertoire.lines.remove");
  const attributes = { class: "button quiet square", "aria-label": label, title: label };
  const button = html("button", attributes, icon("trash"));
  onPress(button, () => remove(line));
  return button;
}
