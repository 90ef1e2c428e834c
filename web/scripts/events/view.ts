// What an event's page shows: a tab, kept in the address, and perhaps a card in the dialog.

import { keepInQuery, readQuery } from "../site/address.ts";
import { find, setText } from "../site/dom.ts";

const tabParameters = ["tab", "round", "all", "page"];

type Listener = (view: string, changed: "tab" | "card") => void;

export class EventView {
  readonly #dialog = find<HTMLDialogElement>("#card");
  readonly #onChange: Listener;
  #card = "";
  #tab = new URLSearchParams();

  constructor(onChange: Listener) {
    this.#onChange = onChange;
    for (const name of tabParameters) {
      const value = readQuery(name);
      if (value) {
        this.#tab.set(name, value);
      }
    }
    this.#dialog.addEventListener("close", () => this.#showCard(""));
    find("#event").addEventListener("click", (event) => this.#follow(event.target as Element));
  }

  /** The query string for the page's socket. */
  get query(): string {
    return `${this.#tab}&${this.#card}`;
  }

  /** Shows a tab. With no query it is the one that suits the event's stage. */
  showTab(query = ""): void {
    this.#tab = new URLSearchParams(query);
    keepInQuery(Object.fromEntries(tabParameters.map((name) => [name, this.#tab.get(name) ?? ""])));
    this.#onChange(this.query, "tab");
  }

  /** Opens the dialog once its card has come, and closes it if the card's subject has gone. */
  fitDialog(): void {
    const filled = this.#dialog.querySelector("#card-title") !== null;
    if (filled && !this.#dialog.open) {
      this.#dialog.showModal();
    } else if (!filled) {
      this.#card = "";
      this.#dialog.close();
    }
  }

  #showCard(card: string): void {
    setText(find('[role="alert"]', this.#dialog), "");
    this.#card = card;
    this.#onChange(this.query, "card");
  }

  /** Keeps to the tab that is shown, since the page's number means nothing in another. */
  #showPage(page: string): void {
    const query = new URLSearchParams(this.#tab);
    query.set("tab", find("#event-tabs [data-tab]").dataset.tab ?? "");
    query.set("page", page);
    this.showTab(query.toString());
  }

  #follow(target: Element): void {
    const { card, show, page, reveals } = target.closest("button")?.dataset ?? {};
    if (card) {
      this.#showCard(card);
    } else if (show) {
      this.showTab(show);
    } else if (page) {
      this.#showPage(page);
    }
    if (page || reveals !== undefined) {
      find("#event-tabs").scrollIntoView();
    }
  }
}
