// Rows of the lists on the club's pages. See styles/club/entries.css.

import { html } from "../site/dom.ts";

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
  const keys = items.map((item) => JSON.stringify(item));
  const kept = new Map<string, Element>();
  for (const child of [...list.children]) {
    const key = drawnFrom.get(child) ?? "";
    if (keys.includes(key)) {
      kept.set(key, child);
    } else {
      child.remove();
    }
  }
  items.forEach((item, index) => {
    const key = keys[index] ?? "";
    const element = kept.get(key) ?? draw(item);
    drawnFrom.set(element, key);
    if (list.children[index] !== element) {
      list.insertBefore(element, list.children[index] ?? null);
    }
  });
}

const drawnFrom = new WeakMap<Element, string>();
