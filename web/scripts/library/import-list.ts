// The imports, newest first, each of which can be removed again.

import type { Import } from "#api";
import { toastError } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { find, html } from "../site/dom.ts";
import { formatDate, formatNumber, t } from "../site/i18n.ts";
import { PagedList } from "../site/paged-list.ts";
import { removeIfConfirmed } from "./removal.ts";

export class ImportList {
  readonly #root = find("#imports");
  readonly #onRemoved: () => void;
  readonly #list = new PagedList({
    more: find("#more-imports"),
    fetchPage: async (before?: string) => {
      const { imports, next } = await get("/library/imports", { query: { before } });
      return { items: imports, next };
    },
    draw: (imports) => {
      find("ul", this.#root).replaceChildren(...imports.map((each) => this.#item(each)));
      this.#root.hidden = imports.length === 0;
    },
  });

  constructor(onRemoved: () => void) {
    this.#onRemoved = onRemoved;
    this.refresh();
  }

  refresh(): void {
    this.#list.refresh().catch(toastError);
  }

  #item({ id, name, createdAt, games }: Import): HTMLElement {
    const count = t("library.games", { Count: games, Number: formatNumber(games) });
    const about = html(
      "div",
      {},
      html("p", { class: "truncate", title: name }, name),
      html("p", { class: "muted small" }, `${count} · ${formatDate(createdAt)}`),
    );
    const button = html("button", { class: "button small" }, t("library.remove.action"));
    button.addEventListener("click", async () => {
      const question = t("library.remove.import", { Name: name });
      if (await removeIfConfirmed("imports", id, question)) {
        this.refresh();
        this.#onRemoved();
      }
    });
    return html("li", {}, about, button);
  }
}
