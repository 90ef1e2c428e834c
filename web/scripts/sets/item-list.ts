// The author's list of items, which the server draws, and the buttons in its rows.

import { announce, toastError } from "../site/announce.ts";
import { del, get, post, put } from "../site/api.ts";
import { isAria } from "../site/aria.ts";
import { coalesce } from "../site/coalesce.ts";
import { confirmAction } from "../site/dialog.ts";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";
import { onPreference } from "../site/preferences.ts";
import { drawPictures } from "./pictures.ts";

export class ItemList {
  readonly #set: string;
  #drawing: Promise<unknown> = Promise.resolve();
  #isActing = false;

  /** Refreshes the list after news from the socket, whose next message makes up for a failure. */
  readonly follow = coalesce(() => this.refresh().catch(() => undefined));

  constructor(set: string) {
    this.#set = set;
    find("#items").addEventListener("click", ({ target }) => {
      const button = (target as Element).closest("button");
      if (button && !isAria(button, "disabled") && !this.#isActing) {
        void this.#press(button);
      }
    });
    onPreference("notation", this.follow);
    this.refresh().then(() => this.reveal(location.hash.slice(1)), toastError);
  }

  /** Draws the list anew, after any drawing that is under way. */
  refresh(): Promise<void> {
    const draw = async () => {
      showList(await get("/pages/sets/{set}/items", { path: { set: this.#set } }));
      drawPictures();
    };
    const drawn = this.#drawing.then(draw, draw);
    this.#drawing = drawn;
    return drawn;
  }

  reveal(item: string): void {
    const row = document.querySelector(`#items [data-key="${CSS.escape(item)}"]`);
    row?.scrollIntoView({ block: "nearest" });
  }

  async #press(button: HTMLButtonElement): Promise<void> {
    this.#isActing = true;
    try {
      await this.#act(button);
      await this.refresh();
      if (button.isConnected) {
        button.scrollIntoView({ block: "nearest" });
      } else {
        find("#items").focus({ preventScroll: true });
      }
    } catch (error) {
      toastError(error);
    } finally {
      this.#isActing = false;
    }
  }

  async #act(button: HTMLButtonElement): Promise<void> {
    const { key = "", number } = button.closest("li")?.dataset ?? {};
    const path = { set: this.#set, item: key };
    if (button.name === "up" || button.name === "down") {
      const place = Number(number) + (button.name === "up" ? -1 : 1);
      await put("/coach/sets/{set}/items/{item}/place", { path, body: { place } });
      announce(t("sets.items.moved", { Number: place }));
    } else if (button.name === "accept") {
      const line: string[] = JSON.parse(button.dataset.line ?? "");
      await post("/coach/sets/{set}/items/{item}/lines", { path, body: { line } });
      announce(t("sets.check.accepted"));
    } else if (button.name === "dismiss") {
      await del("/coach/sets/{set}/items/{item}/warnings", { path });
    } else if (await confirmDeletion(Number(number))) {
      await del("/coach/sets/{set}/items/{item}", { path });
    }
  }
}

function confirmDeletion(number: number): Promise<boolean> {
  const question = t("sets.items.delete", { Number: number });
  return confirmAction(question, t("sets.delete"), t("sets.work-goes"));
}
