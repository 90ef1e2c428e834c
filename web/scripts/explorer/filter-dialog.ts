// The dialog in which the explorer's games are chosen. Its markup is partials/explorer-filter.html.

import type { LibraryPlayer } from "#api";
import { onTypingPause } from "../club/member-search.ts";
import { errorText } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { whileBusy } from "../site/busy.ts";
import { coalesce } from "../site/coalesce.ts";
import { find, html } from "../site/dom.ts";
import { formatNumber, t } from "../site/i18n.ts";
import { type Filter, readFilter } from "./filter.ts";

const suggestedPlayers = 6;

export class FilterDialog {
  readonly #dialog = find<HTMLDialogElement>("#explorer-filter");
  readonly #form = find<HTMLFormElement>(".filter-form", this.#dialog);
  readonly #fault = find(".notice", this.#form);
  readonly #suggest = coalesce(() => this.#showSuggestions());
  readonly #onChoice: (filter: Filter) => void;

  constructor(onChoice: (filter: Filter) => void) {
    this.#onChoice = onChoice;
    onTypingPause(find("[name=player]", this.#form), this.#suggest);
    this.#field("source").addEventListener("change", this.#suggest);
    this.#form.addEventListener("reset", () => this.#choose({}));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      void whileBusy(find("[type=submit]", this.#form), () => this.#submit());
    });
  }

  open(filter: Filter): void {
    for (const name of ["player", "side", "from", "to", "source"] as const) {
      this.#field(name).value = filter[name] ?? "";
    }
    this.#fault.hidden = true;
    this.#dialog.showModal();
    this.#suggest();
  }

  #field(name: keyof Filter): HTMLInputElement | HTMLSelectElement {
    return find(`[name=${name}]`, this.#form);
  }

  #typed(): Filter {
    return readFilter((name) => this.#field(name).value);
  }

  /** A filter that cannot be used is explained here, where it can be mended. */
  async #submit(): Promise<void> {
    const filter = this.#typed();
    if (this.#field("side").value && !filter.player) {
      this.#refuse(t("filter.side_needs_player"));
      return;
    }
    try {
      const { from, to } = filter;
      await get("/library/games", { query: { from, to, limit: 1 } });
      this.#choose(filter);
    } catch (error) {
      this.#refuse(errorText(error));
    }
  }

  #refuse(reason: string): void {
    this.#fault.textContent = reason;
    this.#fault.hidden = false;
  }

  #choose(filter: Filter): void {
    this.#dialog.close();
    this.#onChoice(filter);
  }

  // A datalist would not do, since browsers hide 呂欽 from it when 吕 has been typed.
  async #showSuggestions(): Promise<void> {
    const { player: name, source } = this.#typed();
    const query = { name, source, limit: suggestedPlayers };
    const found = await get("/library/players", { query }).catch(() => undefined);
    const buttons = found?.players.map((player) => this.#suggestion(player, found.players)) ?? [];
    const list = find(".suggested-players", this.#form);
    list.replaceChildren(...buttons);
    if (name && found?.players.length === 0) {
      list.append(html("p", { class: "muted small" }, t("filter.no_names")));
    }
  }

  #suggestion(player: LibraryPlayer, all: LibraryPlayer[]): HTMLElement {
    const hasNamesake = all.some(({ name, source }) => {
      return name === player.name && source !== player.source;
    });
    const origin = hasNamesake ? `${t(`library.source.${player.source}`)} · ` : "";
    const button = html(
      "button",
      { type: "button", class: "button small" },
      html("span", { class: "truncate" }, player.name),
      html("span", { class: "muted" }, origin + formatNumber(player.games)),
    );
    button.addEventListener("click", () => {
      this.#field("player").value = player.name;
      if (hasNamesake) {
        this.#field("source").value = player.source ?? "";
      }
      this.#field("side").focus();
    });
    return button;
  }
}
