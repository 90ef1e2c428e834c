// The search works without scripts. This adds the bar of results, the small board and removal.

import type { LibraryPage } from "#api";
import { removeIfConfirmed } from "../library/removal.ts";
import { wireSearchForm } from "../library/search-form.ts";
import { createBoard } from "../site/board.ts";
import { find, findAll } from "../site/dom.ts";
import { formatNumber, t } from "../site/i18n.ts";
import { resultBar } from "../site/result-bar.ts";

const totals = document.querySelector<HTMLElement>("#totals");
if (totals) {
  const counts: Omit<LibraryPage, "found" | "next"> = JSON.parse(totals.dataset.counts ?? "");
  const values = { Count: counts.games, Number: formatNumber(counts.games) };
  find("h2", totals).textContent = t("library.games", values);
  totals.append(resultBar(counts));
}

const position = document.querySelector<HTMLElement>("#position");
if (position) {
  createBoard(position, { fen: position.dataset.fen }, { viewOnly: true });
}

for (const button of findAll("[data-removes]")) {
  button.addEventListener("click", async () => {
    const id = Number(button.dataset.removes);
    if (await removeIfConfirmed("games", id, t("library.remove.game"))) {
      location.reload();
    }
  });
}

const form = document.querySelector<HTMLFormElement>("form.search-form");
if (form) {
  wireSearchForm(form);
}
