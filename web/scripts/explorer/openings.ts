// The names of the explorer's position and of the openings that its moves enter.

import type { ExplorerMove, ExplorerView, OpeningName } from "#api";
import { html } from "../site/dom.ts";
import { language, readsChinese, t } from "../site/i18n.ts";
import { openingLabel } from "../site/opening.ts";

/** The visitor's name for an opening, and the Chinese one by which books know it. */
export function openingNames(opening: OpeningName): HTMLElement[] {
  const own = html("span", {}, ...openingLabel(opening));
  return readsChinese ? [own] : [own, html("span", { lang: "zh-Hans" }, opening.chinese)];
}

/** A row has little room, so it leaves out the words that the heading has too. */
export function enteredOpening({ opening }: ExplorerMove, view: ExplorerView): HTMLElement | false {
  if (!opening) {
    return false;
  }
  const heading = view.opening?.name ?? "";
  const name = withoutSharedStart(withoutSharedDefence(opening.name, heading), heading);
  return html("div", { class: "entered-opening" }, ...openingLabel({ code: opening.code, name }));
}

/** Leaves out Black's system if the name ends with it, and only Red's has changed. */
function withoutSharedDefence(name: string, other: string): string {
  const versus = t("ecco.versus", { Red: "", Black: "" });
  const start = other.lastIndexOf(versus);
  const defence = other.slice(start);
  return start > 0 && name.endsWith(defence) ? name.slice(0, -defence.length) : name;
}

/** Chinese does not mark its words, so each character is one. Elsewhere a pair of brackets stays whole. */
const word = language.startsWith("zh") ? /./gu : /[(（][^)）]*[)）]|[^\s,:・(（]+|./gu;

function withoutSharedStart(name: string, other: string): string {
  const words = name.match(word) ?? [];
  const otherWords = other.match(word) ?? [];
  const firstNew = words.findIndex((text, at) => text !== otherWords[at]);
  const rest = words.slice(firstNew).join("");
  return firstNew > 0 ? `…${rest.replace(/^[\s,:–—・]+/u, "")}` : name;
}
