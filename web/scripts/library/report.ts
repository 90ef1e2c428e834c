// The progress of an import, and what it did.

import type { ImportProblem, ImportState } from "#api";
import { find, html, setText } from "../site/dom.ts";
import { formatNumber, t } from "../site/i18n.ts";
import type { Severity } from "./upload.ts";

const severities: Severity[] = ["refused", "damaged", "skipped"];
const mostListed = 200;

export class Report {
  readonly #root = find("#report");
  readonly #progress = find<HTMLProgressElement>("progress", this.#root);
  #state: ImportState | undefined;

  begin(): void {
    this.#root.hidden = false;
    this.#setStage("working");
    find("#failure").textContent = "";
    find("#problems").replaceChildren();
    this.#root.scrollIntoView({ block: "nearest" });
  }

  update(state: ImportState): void {
    this.#state = state;
    this.#progress.value = state.progress;
    for (const count of ["added", "duplicates", "refused"] as const) {
      setText(find(`#${count}`), formatNumber(state[count]));
    }
  }

  end(stage: "finished" | "stopped", failure = ""): void {
    this.#setStage(stage);
    find("#failure").textContent = failure;
    const state = this.#state;
    if (state) {
      const met = severities.filter((severity) => state[severity] > 0);
      find("#problems").replaceChildren(...met.map((severity) => problemList(state, severity)));
    }
  }

  hide(): void {
    this.#root.hidden = true;
  }

  #setStage(stage: "working" | "finished" | "stopped"): void {
    find("#report-title").textContent = t(`library.import.stage.${stage}`);
    this.#progress.hidden = stage === "finished";
    find("#stop").hidden = stage !== "working";
    find("#browse").hidden = stage === "working";
  }
}

function problemList(state: ImportState, severity: Severity): HTMLElement {
  const problems = state.problems.filter((each) => each.severity === severity).slice(0, mostListed);
  const title = t(`library.import.list.${severity}`, { Number: formatNumber(state[severity]) });
  const unlisted = state[severity] - problems.length;
  const more = t("library.import.more", { Number: formatNumber(unlisted) });
  return html(
    "details",
    { open: severity === "refused" },
    html("summary", {}, title),
    html("ul", {}, ...problems.map(problemItem), unlisted > 0 && html("li", {}, more)),
  );
}

function problemItem({ file, game, detail }: ImportProblem): HTMLElement {
  const place = game ? t("library.import.game_in", { File: file, Game: game }) : file;
  return html("li", {}, html("span", {}, place), html("span", { class: "muted" }, detail));
}
