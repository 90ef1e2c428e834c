import type { LiveList } from "#api";
import { drawCountdowns } from "../events/countdown.ts";
import { EventLists } from "../events/lists.ts";
import { finishCards } from "../game/cards.ts";
import { readQuery } from "../site/address.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { wireKeys } from "../site/keys.ts";
import { showList } from "../site/live-list.ts";
import { Pane } from "../wall/pane.ts";
import { keepAwake, wireFullScreen } from "../wall/screen.ts";

const pageMilliseconds = 10_000;
const countdownMilliseconds = 250;
const heartbeatMilliseconds = 15_000;

const wall = find("#wall");
const main = new Pane(find("#wall-main"));
const side = new Pane(find("#wall-side"));
let pageTimer: number | undefined;
let heard = true;

const lists = new EventLists("/pages/events/{id}/wall/socket", wall.dataset.event ?? "", {
  onLists: showLists,
  onConnection: (connected) => {
    if (!connected) {
      sayCutOff(true);
    }
  },
});

wireFullScreen(find("#full-screen"));
wireKeys({ ArrowRight: turnPages, PageDown: turnPages });
keepAwake();
setInterval(() => drawCountdowns(lists.now()), countdownMilliseconds);
setInterval(checkConnection, heartbeatMilliseconds);

function showLists(changed: LiveList[]): void {
  heard = true;
  sayCutOff(false);
  if (changed.length === 0) {
    return;
  }
  changed.forEach(showList);
  finishCards();
  drawCountdowns(lists.now());

  const { stage = "", round } = find(".wall-status").dataset;
  const isNews = stage !== wall.dataset.stage || round !== wall.dataset.round;
  Object.assign(wall.dataset, { stage, round });
  const sections = mainSections(stage);
  wall.dataset.main = String(sections.length > 0);
  main.show(sections);
  side.show(withRows("#wall-standings"));
  if (isNews) {
    main.rewind();
    side.rewind();
    turnLater();
  }
}

function withRows(selector: string): HTMLElement[] {
  return findAll(selector).filter((section) => section.querySelector("li"));
}

/** The address may ask for one section, or with "standings" for none, to suit a second screen. */
function mainSections(stage: string): HTMLElement[] {
  if (stage === "before") {
    return [find("#wall-entrants")];
  }
  const wanted = readQuery("show");
  if (wanted === "standings") {
    return [];
  }
  const filled = withRows("#wall-main > section");
  const chosen = filled.filter((section) => section.id === `wall-${wanted}`);
  return chosen.length > 0 ? chosen : filled;
}

function turnPages(): void {
  main.turn();
  side.turn();
  turnLater();
}

function turnLater(): void {
  clearTimeout(pageTimer);
  pageTimer = setTimeout(turnPages, pageMilliseconds);
}

/** A connection that a hall's wireless network has dropped can look open for hours. */
function checkConnection(): void {
  if (heard) {
    lists.show(""); // which the server always answers
  } else {
    sayCutOff(true);
    lists.reconnect();
  }
  heard = false;
}

function sayCutOff(cutOff: boolean): void {
  setText(find("#wall-offline"), cutOff ? t("wall.cut_off") : "");
}
