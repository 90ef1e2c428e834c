// Rows of the lists on the club's pages. See styles/club/entries.css.

import { html } from "../site/dom.ts";
import { arrange } from "../site/live-list.ts";

type Part = Node | string | false | undefined;

/** A row with a title above its details, and anything else at the end. */
export function entry(title: Part[], details: Part[], ...actions: Part[]): HTMLElement {
  const facts = details.filter(Boolean).map((detail) => html("span", {}, detail));
  const text = html(
    "div",
    { class: "entry-text" },
    html("div", { class: "entry-title" }, ...title),
    html("div", { class: "entry-details muted small" }, ...facts),
  );
  return html("li", {}, text, html("div", { class: "entry-actions" }, ...actions));
}

export function badge(text: string, tone = ""): HTMLElement {
  return html("span", { class: `badge ${tone}` }, text);
}

export function memberLink(name: string): HTMLElement {
  const href = `/players/${encodeURIComponent(name)}`;
  return html("a", { class: "truncate", href }, html("bdi", {}, name));
}

/** Shows one element for each item, and keeps those whose item is the same, and so the focus. */
export function updateList<Item>(
  list: Element,
  items: Item[],
  draw: (item: Item) => HTMLElement,
): void {
  const shown = new Map([...list.children].map((child) => [drawnFrom.get(child), child]));
  const rows = items.map((item) => {
    const key = JSON.stringify(item);
    const row = shown.get(key) ?? draw(item);
    drawnFrom.set(row, key);
    return row;
  });
  arrange(list, rows);
}

const drawnFrom = new WeakMap<Element, string>();
