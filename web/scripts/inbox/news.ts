// Tells the visitor, on every page, what waits for them and what is new.

import type { PageNews } from "#api";
import { closeMessages } from "../device/badge.ts";
import { followBoardCalls } from "../game/board-call.ts";
import { announce, toast } from "../site/announce.ts";
import { get, post } from "../site/api.ts";
import { keepFresh } from "../site/events.ts";
import { language, t } from "../site/i18n.ts";
import { drawCounts } from "./counts.ts";
import { noticeAlerts } from "./notice-alerts.ts";

/** An offer that ends in these ways just vanishes from the lobby's lists. */
const unlistedKinds = ["challenge-lapsed", "challenge-withdrawn", "seek-lapsed"];

export function watchNews(): void {
  // The room is reading it, even if the organiser who opened it plays too.
  if (document.body.dataset.page === "wall") {
    return;
  }
  const showAlerts = noticeAlerts();
  const showCalls = followBoardCalls();
  let waited: number | undefined;

  const refresh = async () => {
    const news = await get("/pages/news", { query: { path: location.pathname, lang: language } });
    const unseenHere = document.hidden ? news.here.filter(({ kind }) => kind !== "game-turn") : [];
    drawCounts(news.waiting, news.unread + unseenHere.length);
    if (news.waiting > (waited ?? news.waiting)) {
      announce(t("inbox.waiting", { Count: news.waiting }));
    }
    waited = news.waiting;
    showCalls(news.calls);
    showAlerts(news.alerts);
    if (!document.hidden) {
      closeMessages(location.pathname).catch(() => {});
      await readHere(news);
    }
  };
  keepFresh("any", refresh, { whileHidden: true });
}

/** Looking at a page reads the notices that lead to it. */
async function readHere({ here }: PageNews): Promise<void> {
  if (here.length === 0) {
    return;
  }
  const unlisted = here.filter(({ kind }) => unlistedKinds.includes(kind));
  if (unlisted.length > 0) {
    toast([...new Set(unlisted.map(({ text }) => text))].join(" "));
  }
  await post("/inbox/read", { body: { ids: here.map(({ id }) => id) } });
}
