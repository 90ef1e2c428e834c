// Draws the composer's lines, each move as a button that shows its position.

import { find, html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { Lines } from "./lines.ts";

/** A text to read has one line, and needs no captions. `onChange` hears of each press. */
export function drawLines(lines: Lines, isToRead: boolean, onChange: () => void): void {
  const list = find("#lines");
  const hadFocus = list.contains(document.activeElement);
  const rows = lines.all.slice(0, isToRead ? 1 : undefined).map((line, index) => {
    const moves = line.map(({ text }, at) => {
      const isShown = index === lines.index && at + 1 === lines.ply;
      const attributes = { class: at % 2 === 0 && "own", "aria-current": isShown && "step" };
      const button = html("button", attributes, text);
      button.addEventListener("click", () => {
        lines.go(index, at + 1);
        onChange();
      });
      return button;
    });
    const row = html(
      "li",
      {},
      html("div", { class: "line-moves", "data-repeats": true }, ...moves),
    );
    if (!isToRead) {
      row.prepend(html("span", { class: "line-caption" }, caption(lines, index)));
      row.append(removeButton(lines, index, onChange));
    }
    return row;
  });
  list.replaceChildren(...rows);
  if (hadFocus) {
    (list.querySelector<HTMLElement>("[aria-current]") ?? find("#board")).focus();
  }
}

function caption(lines: Lines, index: number): string {
  if (index === 0) {
    return t("sets.compose.answer");
  }
  return lines.forkOf(index) % 2 === 0 ? t("sets.compose.also") : t("sets.compose.defence");
}

function removeButton(lines: Lines, index: number, onChange: () => void): HTMLElement {
  const label = t("sets.compose.remove-line");
  const attributes = { class: "button quiet square", "aria-label": label, title: label };
  const button = html("button", attributes, icon("trash"));
  button.addEventListener("click", () => {
    lines.remove(index);
    onChange();
  });
  return button;
}
