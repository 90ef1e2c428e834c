// The numbers of waiting games and unread notices, in the header and the tab's title.

import { setBadge } from "../device/badge.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { setTitlePrefix } from "../site/title.ts";

/** A longer number would not fit a phone's header. */
const highestShown = 99;

export function drawCounts(waiting: number, unread: number): void {
  const news = t("inbox.news", { Count: unread });
  drawLink("#waiting-count", waiting, t("inbox.waiting", { Count: waiting }));
  drawLink("#unread-count", unread, `${t("inbox.title")}: ${news}`);
  find(".site-header").classList.toggle("has-counts", waiting + unread > 0);
  setBadge(waiting + unread);

  const parts = [
    ...(waiting > 0 ? [t("inbox.tab_waiting", { Number: waiting })] : []),
    ...(unread > 0 ? [news] : []),
  ];
  setTitlePrefix(parts.length > 0 ? `(${parts.join(" · ")}) ` : "");
}

function drawLink(selector: string, count: number, label: string): void {
  const link = find(selector);
  link.hidden = count === 0;
  link.title = label;
  link.setAttribute("aria-label", label);
  setText(find("span", link), count > highestShown ? `${highestShown}+` : String(count));
}
