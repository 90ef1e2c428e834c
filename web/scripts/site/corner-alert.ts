// Messages that stay in a corner of any page, each with a link to where it can be acted on.

import { announce } from "./announce.ts";
import { find, html, icon } from "./dom.ts";
import { t } from "./i18n.ts";
import { arrange } from "./live-list.ts";

export interface Alert {
  /** Tells it from the others. One that was closed does not come back on the same page. */
  id: string;
  /** Gives it the class `ABOUT-alert`. */
  about: string;
  text: string;
  action: string;
  href: string;
  onClose: () => void;
}

/** More would cover a phone's screen. Closing one makes room for the next. */
const mostShown = 2;

/** Returns a function that makes a corner show these alerts and no others, the first ones first. */
export function cornerAlerts(corner: "board" | "notice"): (alerts: Alert[]) => void {
  const stack = html("div", { class: `corner-alerts ${corner}-corner no-print` });
  find("#toasts").before(stack);
  const closed = new Set<string>();
  let wanted: Alert[] = [];
  let shown = new Map<string, HTMLElement>();

  const add = (alert: Alert) => {
    announce(alert.text);
    return draw(alert, () => {
      closed.add(alert.id);
      alert.onClose();
      show(wanted);
    });
  };
  const show = (alerts: Alert[]) => {
    wanted = alerts;
    const open = alerts.filter(({ id }) => !closed.has(id)).slice(0, mostShown);
    shown = new Map(open.map((alert) => [alert.id, shown.get(alert.id) ?? add(alert)]));
    arrange(stack, [...shown.values()]);
  };
  return show;
}

function draw({ about, text, action, href }: Alert, onClose: () => void): HTMLElement {
  const close = html(
    "button",
    { class: "button quiet small square", "aria-label": t("site.close") },
    icon("close"),
  );
  close.addEventListener("click", onClose);
  return html(
    "aside",
    { class: `corner-alert ${about}-alert`, "aria-label": text },
    html("p", {}, text),
    html("a", { class: "button primary small", href }, action),
    close,
  );
}
