// Builds and finds elements. The builders are the board's, which may import nothing from here.

import { svg } from "../board/elements.ts";

export { html, svg } from "../board/elements.ts";

/** Returns the element that a template promises, and throws when it is missing. */
export function find<E extends Element = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): E {
  const element = root.querySelector<E>(selector);
  if (!element) {
    throw new Error(`the page has no ${selector}`);
  }
  return element;
}

/** Returns every element that matches. */
export function findAll<E extends Element = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): E[] {
  return [...root.querySelectorAll<E>(selector)];
}

/** Sets an element's text only when it differs, so that live regions do not repeat themselves. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** Returns the address of a file in web/images. */
export function imageURL(name: string): string {
  return `${document.documentElement.dataset.assets}/images/${name}`;
}

/** Creates a decorative icon from web/images/icons.svg. */
export function icon(name: string): SVGSVGElement {
  const use = svg("use", { href: `${imageURL("icons.svg")}#${name}` });
  return svg("svg", { class: "icon", "aria-hidden": "true" }, use);
}
