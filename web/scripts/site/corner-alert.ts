// A message that stays in a corner of any page, with a link to where it can be acted on.

import { announce } from "./announce.ts";
import { find, html, icon } from "./dom.ts";
import { t } from "./i18n.ts";

export interface Alert {
  /** Names what it is about. One that was closed does not come back in the same tab. */
  id: string;
  text: string;
  action: string;
  href: string;
}

/** Returns a function that shows one alert at a time, or given none, takes it away. */
export function cornerAlert(kind: string): (wanted: Alert | undefined) => void {
  const storageKey = `dismissed-${kind}`;
  let shown: { id: string; element: HTMLElement } | undefined;
  return (wanted) => {
    if (wanted?.id === shown?.id) {
      return;
    }
    shown?.element.remove();
    shown = undefined;
    if (wanted && wanted.id !== sessionStorage.getItem(storageKey)) {
      const element = draw(kind, wanted, () => sessionStorage.setItem(storageKey, wanted.id));
      shown = { id: wanted.id, element };
      find("#toasts").before(element);
      announce(wanted.text);
    }
  };
}

function draw(kind: string, { text, action, href }: Alert, onClose: () => void): HTMLElement {
  const close = html(
    "button",
    { class: "button quiet small square", "aria-label": t("site.close") },
    icon("close"),
  );
  const element = html(
    "aside",
    { class: `corner-alert ${kind}-alert no-print` },
    html("p", {}, text),
    html("a", { class: "button primary small", href }, action),
    close,
  );
  close.addEventListener("click", () => {
    element.remove();
    onClose();
  });
  return element;
}
