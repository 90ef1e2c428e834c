// Shows the lists that the server draws. A row that stays keeps its elements, and with them the
// focus and whatever has been typed into it.

import type { LiveList } from "#api";
import { find, findAll } from "./dom.ts";

/**
 * Brings the `[data-list]` in the list's section up to date. While it has no rows, the section
 * shows its `.empty` note, or hides if it has none.
 */
export function showList({ name, keys, html }: LiveList): void {
  const section = find(`#${name}`);
  const list = find("[data-list]", section);
  const shown = new Map(findAll(":scope > *", list).map((row) => [row.dataset.key, row]));
  const rows = keys.flatMap((key) => {
    const row = shown.get(key);
    const markup = html[key];
    if (markup === undefined) {
      return row ?? [];
    }
    const fresh = parseRow(markup);
    fresh.dataset.key = key;
    return row && patch(row, fresh) ? row : fresh;
  });
  arrange(list, rows);

  const note = section.querySelector<HTMLElement>(":scope > .empty");
  if (note) {
    note.hidden = rows.length > 0;
  } else {
    section.hidden = rows.length === 0;
  }
}

/** Makes the rows the list's children, in that order. The one that has the focus is never moved. */
export function arrange(list: Element, rows: ChildNode[]): void {
  const wanted = new Set(rows);
  for (const child of [...list.childNodes].filter((each) => !wanted.has(each))) {
    child.remove();
  }
  let next = list.firstChild;
  for (const row of rows) {
    if (row === next || row.contains(document.activeElement)) {
      next = row.nextSibling;
    } else {
      list.insertBefore(row, next);
    }
  }
}

/** The only place where a string becomes markup. The server's templates have escaped it. */
function parseRow(markup: string): HTMLElement {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return find("*", document.importNode(template.content, true));
}

/** Makes a node look like a fresh one, and reports false if it is of another kind. */
function patch(node: Node, fresh: Node): boolean {
  if (kindOf(node) !== kindOf(fresh)) {
    return false;
  }
  if (!(node instanceof Element && fresh instanceof Element)) {
    node.nodeValue = fresh.nodeValue;
  } else if (node instanceof HTMLElement && fresh.hasAttribute("data-scripted")) {
    Object.assign(node.dataset, (fresh as HTMLElement).dataset);
  } else {
    patchAttributes(node, fresh);
    patchChildren(node, fresh);
  }
  return true;
}

/** A field or an option is only ever patched into itself, so that input stays where it belongs. */
function kindOf(node: Node): string {
  if (!(node instanceof Element)) {
    return node.nodeName;
  }
  const name = node instanceof HTMLOptionElement ? node.value : node.getAttribute("name");
  return [node.nodeName, name, node.hasAttribute("data-scripted")].join();
}

function patchAttributes(element: Element, fresh: Element): void {
  if (element instanceof HTMLDetailsElement) {
    fresh.toggleAttribute("open", element.open);
  }
  for (const name of element.getAttributeNames().filter((each) => !fresh.hasAttribute(each))) {
    element.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) !== value) {
      element.setAttribute(name, value);
    }
  }
}

/** Pairs the children by kind, so that a badge which comes or goes leaves its neighbours alone. */
function patchChildren(element: Element, fresh: Element): void {
  const unused = [...element.childNodes];
  const children = [...fresh.childNodes].map((freshChild) => {
    const at = unused.findIndex((child) => kindOf(child) === kindOf(freshChild));
    const [child] = at < 0 ? [] : unused.splice(at, 1);
    return child && patch(child, freshChild) ? child : freshChild;
  });
  arrange(element, children);
}
