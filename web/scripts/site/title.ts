// The tab's title, which is the page's own after a prefix that every page shares.

import { t } from "./i18n.ts";

let own = document.title;
let prefix = "";

/** Names the page anew. */
export function setTitle(title: string): void {
  own = `${title} · ${t("site.name")}`;
  document.title = prefix + own;
}

export function setTitlePrefix(text: string): void {
  prefix = text;
  document.title = prefix + own;
}
