// The moves that the library's games played in a position. Its styles are explorer/panel.css.

import type { ExplorerMove, ExplorerView, LibraryGame } from "#api";
import type { Color } from "../board/position.ts";
import { drawMark } from "../repertoire/marks.ts";
import { errorText } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { isAria, setAria } from "../site/aria.ts";
import { find, findAll, html, icon } from "../site/dom.ts";
import { formatNumber, formatPercent, t } from "../site/i18n.ts";
import { playerLink } from "../site/player-link.ts";
import { onPreference } from "../site/preferences.ts";
import { resultBar } from "../site/result-bar.ts";
import {
  addressedFilter,
  describeFilter,
  type Filter,
  isNarrowed,
  keepFilter,
  searchAddress,
} from "./filter.ts";
import { FilterDialog } from "./filter-dialog.ts";
import { enteredOpening, openingNames } from "./openings.ts";

export interface ExplorerOptions {
  onMove(move: string): void;
  /** The pointer or the focus came to a move, or left it. */
  onHover?(move: string | undefined): void;
  /** An answer was drawn. */
  onLoad?(view: ExplorerView): void;
}

const resultSigns: Record<string, string> = { "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½" };

export class ExplorerPanel {
  readonly #root: HTMLElement;
  readonly #options: ExplorerOptions;
  #asked: { fen: string; moves: string } | undefined;
  #filter = addressedFilter();
  readonly #dialog = new FilterDialog((filter) => this.#narrow(filter));
  #request = new AbortController();
  #drawn: HTMLElement[] = [];
  #ownersOf: (move: string) => Color[] = () => [];

  constructor(root: HTMLElement, options: ExplorerOptions) {
    this.#root = root;
    this.#options = options;
    root.classList.add("explorer");
    root.tabIndex = -1;
    keepFilter(this.#filter); // or turning the board would change the player's side
    onPreference("notation", () => void this.#load());
  }

  /** Shows a position, or the one that the moves lead to from it. */
  show(fen: string, moves: readonly string[] = []): void {
    this.#asked = { fen, moves: moves.join(",") };
    void this.#load();
  }

  /** Marks the moves that are in the visitor's repertoires. */
  markMine(ownersOf: (move: string) => Color[]): void {
    this.#ownersOf = ownersOf;
    for (const row of findAll("tr[data-move]", this.#root)) {
      drawMark(find("button", row), ownersOf(row.dataset.move ?? ""));
    }
  }

  async #load(): Promise<void> {
    if (!this.#asked) {
      return;
    }
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    setAria(this.#root, "busy", true);
    try {
      const { fen, moves } = this.#asked;
      const view = await get("/explorer", { query: { fen, moves, ...this.#filter }, signal });
      this.#draw(this.#heading(view), ...(view.empty ? [emptyLibrary()] : this.#statistics(view)));
      this.#options.onLoad?.(view);
    } catch (error) {
      if (!signal.aborted) {
        const notice = html("p", { class: "notice error", role: "alert" }, errorText(error));
        this.#draw(...this.#narrowing(), notice);
      }
    }
  }

  /** Whatever else the page has put in the root stays, between the moves and the examples. */
  #draw(...parts: HTMLElement[]): void {
    const active = document.activeElement;
    const focused = this.#drawn.some((part) => part.contains(active)) ? active : null;
    for (const part of this.#drawn) {
      part.remove();
    }
    this.#drawn = parts;
    this.#root.prepend(...parts);
    this.#root.append(...parts.filter((part) => part.matches(".explorer-examples")));
    this.markMine(this.#ownersOf);
    setAria(this.#root, "busy", false);
    this.#options.onHover?.(undefined);
    // Whoever goes on by keyboard should not be thrown back to the top of the page.
    if (focused) {
      const successor = focused.matches("#open-filter")
        ? this.#root.querySelector<HTMLElement>("#open-filter")
        : null;
      (successor ?? this.#root).focus({ preventScroll: true });
    }
  }

  #heading(view: ExplorerView): HTMLElement {
    const names = view.opening ? openingNames(view.opening) : [t("explorer.unnamed")];
    return html("h2", { class: "opening-name" }, ...names);
  }

  #statistics(view: ExplorerView): HTMLElement[] {
    const count = t("library.games", { Count: view.games, Number: formatNumber(view.games) });
    const button = html(
      "button",
      { id: "open-filter", class: "button small" },
      icon("search"),
      t("filter.open"),
    );
    button.addEventListener("click", () => this.#dialog.open(this.#filter));
    const summary = [
      html("div", { class: "row spread" }, html("p", {}, count), button),
      ...this.#narrowing(view.player?.name),
    ];
    if (view.games === 0) {
      return [...summary, html("p", { class: "muted" }, whyNoGames(view, this.#filter))];
    }
    const table = view.moves.length > 0 ? [this.#table(view)] : [];
    return [...summary, ...table, examples(view, this.#filter)];
  }

  /** Says which games are counted, unless they all are. */
  #narrowing(player = this.#filter.player): HTMLElement[] {
    if (!isNarrowed(this.#filter)) {
      return [];
    }
    const label = t("filter.remove");
    const remove = html(
      "button",
      { class: "button quiet square small", "aria-label": label, title: label },
      icon("close"),
    );
    remove.addEventListener("click", () => this.#narrow({}));
    const rest = describeFilter({ ...this.#filter, player: undefined });
    const name = player && playerLink(player, this.#filter);
    const words = html("p", {}, name, name && rest && " · ", rest);
    return [html("div", { class: "explorer-narrowed" }, words, remove)];
  }

  #narrow(filter: Filter): void {
    this.#filter = filter;
    keepFilter(filter);
    void this.#load();
  }

  #table(view: ExplorerView): HTMLElement {
    const head = html(
      "tr",
      {},
      html("th", { scope: "col" }, t("explorer.move")),
      html("th", { scope: "col", class: "number", colspan: 2 }, t("explorer.games")),
      html("th", { scope: "col" }, t("explorer.results")),
    );
    const rows = view.moves.map((move) => this.#row(move, view));
    const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
    return html("div", { class: "explorer-moves" }, table);
  }

  #row(move: ExplorerMove, view: ExplorerView): HTMLElement {
    const row = html(
      "tr",
      { "data-move": move.move, title: move.opening?.name },
      html("th", { scope: "row" }, html("button", { type: "button" }, move.text)),
      html("td", { class: "number games" }, formatNumber(move.games)),
      html("td", { class: "number muted" }, share(move.games / view.games)),
      html("td", { class: "results" }, resultBar(move), enteredOpening(move, view)),
    );
    row.addEventListener("click", () => {
      // The rows on show belong to the position before, until the answer comes.
      if (!isAria(this.#root, "busy")) {
        this.#options.onMove(move.move);
      }
    });
    for (const type of ["pointerenter", "focusin"]) {
      row.addEventListener(type, () => this.#options.onHover?.(move.move));
    }
    for (const type of ["pointerleave", "focusout"]) {
      row.addEventListener(type, () => this.#options.onHover?.(undefined));
    }
    return row;
  }
}

function share(part: number): string {
  const least = 0.01;
  return part < least ? `<${formatPercent(least)}` : formatPercent(part);
}

function whyNoGames({ player }: ExplorerView, filter: Filter): string {
  if (player?.games === 0) {
    return t("filter.no_player", { Name: player.name });
  }
  return t(isNarrowed(filter) ? "filter.no_games" : "explorer.no_games");
}

function emptyLibrary(): HTMLElement {
  return html(
    "div",
    { class: "empty" },
    icon("book"),
    html("p", {}, t("explorer.empty")),
    html("a", { class: "button", href: "/library" }, t("explorer.get_games")),
  );
}

function examples(view: ExplorerView, filter: Filter): HTMLElement {
  const all = html("a", { href: searchAddress(filter, view.fen) }, t("explorer.all_games"));
  return html(
    "section",
    { class: "explorer-examples" },
    html("div", { class: "row spread" }, html("h3", {}, t("explorer.examples")), all),
    html("ul", {}, ...view.examples.map(example)),
  );
}

function example(game: LibraryGame): HTMLElement {
  const nobody = game.siteGame ? t("library.guest") : t("library.unknown");
  const players = `${game.red || nobody} – ${game.black || nobody}`;
  const link = html(
    "a",
    { href: `/analysis?library=${game.id}&ply=${game.ply}` },
    html("span", { class: "truncate" }, game.red || game.black ? players : game.event || players),
    html("b", {}, resultSigns[game.result] ?? "*"),
    html("span", { class: "muted" }, game.date.slice(0, "YYYY".length)),
  );
  return html("li", {}, link);
}
