// Bringing a game in: from a dropped or chosen file, or from pasted text.

import type { AnalysisChoice, AnalysisFile } from "#api";
import { errorText } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { find, findAll, html, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { isTyping } from "../site/keys.ts";
import { gameFilter } from "./game-filter.ts";
import type { Study } from "./study.ts";

/** The server's limit. A browser reports a refusal in mid-upload as a lost connection. */
const maxFileMegabytes = 32;

export class GameLoader {
  readonly #study: Study;
  readonly #dialog = find<HTMLDialogElement>("#open");
  readonly #chooser = find<HTMLDialogElement>("#choose");
  readonly #text = find<HTMLTextAreaElement>("#open-text");
  #matching = gameFilter({});

  constructor(study: Study) {
    this.#study = study;
    find("#open-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#read(new Blob([this.#text.value]));
    });
    const picker = find<HTMLInputElement>("#open-file");
    find("#open-browse").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      void this.#read(picker.files?.[0]);
      picker.value = "";
    });
    find("#choose-filter").addEventListener("input", () => this.#filter());
    find("#warnings button").addEventListener("click", () => showWarnings([]));
    this.#dialog.addEventListener("close", () => setText(find("#open-problem"), ""));
    this.#listenForPastes();
    this.#listenForDrops();
  }

  #listenForPastes(): void {
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const file = event.clipboardData?.files[0];
      if (!isTyping(event) && (file || text.trim() !== "")) {
        event.preventDefault();
        this.#text.value = text;
        void this.#read(text.trim() === "" ? file : new Blob([text]));
      }
    });
  }

  #listenForDrops(): void {
    const cover = find("#drop-cover");
    document.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        cover.hidden = false;
      }
    });
    document.addEventListener("dragleave", (event) => {
      cover.hidden ||= event.relatedTarget === null;
    });
    document.addEventListener("drop", (event) => {
      cover.hidden = true;
      const file = event.dataTransfer?.files[0];
      if (file) {
        event.preventDefault();
        void this.#read(file);
      }
    });
  }

  async #read(content: Blob | undefined, game = 0): Promise<void> {
    if (!content) {
      return;
    }
    try {
      if (content.size === 0) {
        throw new Error(t("analysis.problem.no-games"));
      }
      if (content.size > maxFileMegabytes * 2 ** 20) {
        throw new Error(t("analysis.open.too_large", { Limit: maxFileMegabytes }));
      }
      const bytes = new Blob([content], { type: "application/octet-stream" });
      this.#show(await post("/analysis/import", { query: { game }, body: bytes }), content);
    } catch (error) {
      this.#chooser.close();
      this.#dialog.showModal();
      setText(find("#open-problem"), errorText(error));
    }
  }

  #show(file: AnalysisFile, content: Blob): void {
    this.#dialog.close();
    this.#chooser.close();
    this.#text.value = "";
    showWarnings(file.warnings ?? []);
    if (file.tree) {
      this.#study.open(file.tree);
    } else if (file.setup) {
      location.assign(`/editor?${new URLSearchParams({ fen: file.setup })}`);
    } else {
      const rows = file.games?.map((game) => this.#choice(game, content)) ?? [];
      find("#choose-list").replaceChildren(...rows);
      this.#matching = gameFilter(file);
      find<HTMLInputElement>("#choose-filter").value = "";
      setText(
        find("#choose-more"),
        file.more ? t("analysis.open.more", { Games: rows.length }) : "",
      );
      find("#choose-again").hidden = false;
      this.#chooser.showModal();
    }
  }

  #choice({ number, title, event, date, result }: AnalysisChoice, content: Blob): HTMLElement {
    const facts = [event === title ? "" : event, date, result === "*" ? "" : result];
    const button = html(
      "button",
      { class: "entry" },
      html("span", { class: "truncate" }, `${number}. ${title || t("analysis.untitled")}`),
      html("span", { class: "truncate muted small" }, facts.filter(Boolean).join(" · ")),
    );
    button.addEventListener("click", () => this.#read(content, number));
    return html("li", {}, button);
  }

  #filter(): void {
    const matches = this.#matching(find<HTMLInputElement>("#choose-filter").value);
    for (const [at, row] of findAll("#choose-list li").entries()) {
      row.hidden = !matches[at];
    }
  }
}

function showWarnings(warnings: string[]): void {
  find("#warnings ul").replaceChildren(...warnings.map((text) => html("li", {}, text)));
  find("#warnings").hidden = warnings.length === 0;
}
