// The moves that the library's games played in a position. Its styles are explorer/panel.css.

import type { ExplorerMove, ExplorerView, LibraryGame, OpeningName } from "#api";
import { keepInQuery, readQuery } from "../site/address.ts";
import { errorText } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { isAria, setAria } from "../site/aria.ts";
import { html, icon } from "../site/dom.ts";
import { formatNumber, formatPercent, readsChinese, t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import { resultBar } from "../site/result-bar.ts";
import type { Query } from "../site/routes.ts";

export interface ExplorerOptions {
  onMove(move: string): void;
  /** The pointer or the focus came to a move, or left it. */
  onHover?(move: string | undefined): void;
  /** An answer was drawn. */
  onLoad?(view: ExplorerView): void;
}

/** Which games are counted, or "" for all. */
type Source = NonNullable<Query<"get", "/explorer">["source"]> | "";

const sources: Source[] = ["", "imported", "site"];

const resultSigns: Record<string, string> = { "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½" };

export class ExplorerPanel {
  readonly #root: HTMLElement;
  readonly #options: ExplorerOptions;
  #asked: { fen: string; moves: string } | undefined;
  #source = sources.find((source) => source === readQuery("source")) ?? "";
  #request = new AbortController();

  constructor(root: HTMLElement, options: ExplorerOptions) {
    this.#root = root;
    this.#options = options;
    root.classList.add("explorer");
    root.tabIndex = -1;
    onPreference("notation", () => void this.#load());
  }

  /** Shows a position, or the one that the moves lead to from it. */
  show(fen: string, moves: readonly string[] = []): void {
    this.#asked = { fen, moves: moves.join(",") };
    void this.#load();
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
      const source = this.#source || undefined;
      const view = await get("/explorer", { query: { fen, moves, source }, signal });
      this.#draw(this.#heading(view), ...(view.empty ? [emptyLibrary()] : this.#statistics(view)));
      this.#options.onLoad?.(view);
    } catch (error) {
      if (!signal.aborted) {
        this.#draw(html("p", { class: "notice error", role: "alert" }, errorText(error)));
      }
    }
  }

  #draw(...parts: HTMLElement[]): void {
    const focused = this.#root.contains(document.activeElement) ? document.activeElement : null;
    this.#root.replaceChildren(...parts);
    setAria(this.#root, "busy", false);
    this.#options.onHover?.(undefined);
    // Whoever goes on by keyboard should not be thrown back to the top of the page.
    if (focused) {
      const successor = focused.matches("select") ? this.#root.querySelector("select") : null;
      (successor ?? this.#root).focus({ preventScroll: true });
    }
  }

  #heading(view: ExplorerView): HTMLElement {
    const names = view.opening ? openingNames(view.opening) : [t("explorer.unnamed")];
    return html("h2", { class: "opening-name" }, ...names);
  }

  #statistics(view: ExplorerView): HTMLElement[] {
    const count = t("library.games", { Count: view.games, Number: formatNumber(view.games) });
    const summary = html("div", { class: "row spread" }, html("p", {}, count), this.#sources());
    if (view.games === 0) {
      return [summary, html("p", { class: "muted" }, t("explorer.no_games"))];
    }
    const table = view.moves.length > 0 ? [this.#table(view)] : [];
    return [summary, ...table, examples(view, this.#source)];
  }

  #sources(): HTMLElement {
    const choices = sources.map((value) =>
      html("option", { value }, t(`library.source.${value || "any"}`)),
    );
    const select = html("select", { "aria-label": t("library.form.source") }, ...choices);
    select.value = this.#source;
    select.addEventListener("change", () => {
      this.#source = select.value as Source;
      keepInQuery({ source: this.#source });
      void this.#load();
    });
    return select;
  }

  #table(view: ExplorerView): HTMLElement {
    const head = html(
      "tr",
      {},
      html("th", { scope: "col" }, t("explorer.move")),
      html("th", { scope: "col", class: "number", colspan: 2 }, t("explorer.games")),
      html("th", { scope: "col" }, t("explorer.results")),
    );
    const rows = view.moves.map((move) => this.#row(move, view.games));
    const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
    return html("div", { class: "explorer-moves" }, table);
  }

  #row(move: ExplorerMove, total: number): HTMLElement {
    const row = html(
      "tr",
      { "data-move": move.move, title: move.opening && localName(move.opening) },
      html("th", { scope: "row" }, html("button", { type: "button" }, move.text)),
      html("td", { class: "number games" }, formatNumber(move.games)),
      html("td", { class: "number muted" }, share(move.games / total)),
      html("td", { class: "results" }, resultBar(move)),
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

function localName(opening: OpeningName): string {
  return readsChinese ? opening.chinese : opening.english;
}

/** Both names, the one that the visitor can read first. */
function openingNames(opening: OpeningName): HTMLElement[] {
  const names = [
    html("span", { lang: "en" }, opening.english),
    html("span", { lang: readsChinese ? undefined : "zh-Hans" }, opening.chinese),
  ];
  return readsChinese ? names.reverse() : names;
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

function examples(view: ExplorerView, source: string): HTMLElement {
  const search = new URLSearchParams({ fen: view.fen, source });
  const all = html("a", { href: `/library?${search}` }, t("explorer.all_games"));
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
