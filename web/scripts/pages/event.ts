import type { LiveList } from "#api";
import { suggestMembers } from "../club/member-search.ts";
import { wireControls } from "../events/controls.ts";
import { drawCountdowns } from "../events/countdown.ts";
import { entryActions } from "../events/entry-actions.ts";
import { EventLists } from "../events/lists.ts";
import { playerActions } from "../events/player-actions.ts";
import { roundActions } from "../events/round-actions.ts";
import { steadily } from "../events/steady.ts";
import { drawMoments } from "../events/times.ts";
import { EventView } from "../events/view.ts";
import { finishCards } from "../game/cards.ts";
import { announce } from "../site/announce.ts";
import { hasSession, onSession } from "../site/api.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";

const tickMilliseconds = 500;

const page = find("#event");
const id = page.dataset.id ?? "";

/** The next lists are the ones that the visitor asked for, so their moving surprises nobody. */
let awaited = true;

const view = new EventView((query, changed) => {
  awaited ||= changed === "tab";
  lists.show(query);
});
const lists = new EventLists("/pages/events/{id}/socket", id, {
  view: view.query,
  onLists: showLists,
  onConnection: (connected) => {
    setText(find("#event-offline"), connected ? "" : t("table.reconnecting"));
  },
});

wireControls(page, {
  ...playerActions(id),
  ...entryActions(id),
  ...roundActions(id, () => view.showTab()),
});
if (!hasSession()) {
  onSession(() => lists.reconnect());
}
setInterval(() => drawCountdowns(lists.now()), tickMilliseconds);

function showLists(changed: LiveList[], current: boolean): void {
  const showAll = () => changed.forEach(showList);
  const known = readNews();
  if (awaited && current) {
    awaited = false;
    showAll();
  } else {
    steadily(showAll);
  }
  if (page.dataset.ready) {
    readNews()
      .filter((news) => !known.includes(news))
      .forEach(announce);
  }
  if (current) {
    view.fitDialog();
  }
  finishRows();
  page.dataset.ready = "true";
}

function readNews(): string[] {
  return findAll("[data-news]").map((element) => element.textContent ?? "");
}

const suggesting = new WeakSet<Element>();

/** Adds to the rows what is the viewer's own, or only a browser can draw. */
function finishRows(): void {
  const me = document.querySelector<HTMLElement>("[data-me]")?.dataset.me;
  for (const row of findAll("[data-players]")) {
    row.classList.toggle("mine", row.matches(`[data-players~="${me}"]`));
  }
  const round = document.querySelector<HTMLElement>("[data-shown-round]")?.dataset.shownRound;
  for (const link of findAll<HTMLAnchorElement>("a[data-for-round]")) {
    link.search = Number(round) > 0 ? `round=${round}` : "";
  }
  for (const field of findAll<HTMLInputElement>('[list="members"]')) {
    if (!suggesting.has(field)) {
      suggesting.add(field);
      suggestMembers(field);
    }
  }
  drawMoments();
  drawCountdowns(lists.now());
  finishCards();
}
