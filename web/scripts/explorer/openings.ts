// The names of the explorer's position and of the openings that its moves enter.

import type { ExplorerMove, ExplorerView, OpeningName } from "#api";
import { html } from "../site/dom.ts";
import { readsChinese } from "../site/i18n.ts";
import { openingLabel } from "../site/opening.ts";

/** The visitor's name for an opening, and the Chinese one by which books know it. */
export function openingNames(opening: OpeningName): HTMLElement[] {
  const own = html("span", {}, ...openingLabel(opening));
  return readsChinese ? [own] : [own, html("span", { lang: "zh-Hans" }, opening.chinese)];
}

/** A row has one short line, so it leaves out the words that the heading starts with too. */
export function enteredOpening({ opening }: ExplorerMove, view: ExplorerView): HTMLElement | false {
  if (!opening) {
    return false;
  }
  const name = withoutSharedStart(opening.name, view.opening?.name ?? "");
  return html(
    "div",
    { class: "entered-opening truncate" },
    ...openingLabel({ code: opening.code, name }),
  );
}

/** A Chinese character counts as a word. */
const word = /\p{Script=Han}|[^\p{Script=Han}\s,:]+|./gu;

function withoutSharedStart(name: string, other: string): string {
  const words = name.match(word) ?? [];
  const otherWords = other.match(word) ?? [];
  const firstNew = words.findIndex((text, at) => text !== otherWords[at]);
  const rest = words.slice(firstNew).join("");
  return firstNew > 0 ? `…${rest.replace(/^[\s,:–—・]+/u, "")}` : name;
}
