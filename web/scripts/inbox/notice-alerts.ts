// Shows in a corner the notices that should not wait until the inbox is opened.

import type { InboxNotice } from "#api";
import { toastError } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { type Alert, cornerAlerts } from "../site/corner-alert.ts";
import { t } from "../site/i18n.ts";

/** Returns the function that shows them. */
export function noticeAlerts(): (notices: InboxNotice[]) => void {
  const game = document.querySelector<HTMLElement>("#game");
  const challenges = document.querySelector<HTMLElement>("#my-lists #challenges");
  const show = cornerAlerts("notice");
  let latest: InboxNotice[] = [];

  const draw = () => {
    // The inbox lists them itself, and a game in progress is not to be disturbed.
    const quiet = document.body.dataset.page === "inbox" || game?.dataset.status === "playing";
    // The home page lists challenges too, but on a phone they may be far below the games.
    const listed = challenges !== null && !isScrolledAway(challenges);
    const unlisted = latest.filter(({ kind }) => !(listed && kind === "challenge-made"));
    show(quiet ? [] : unlisted.map(alertOf));
  };
  if (game) {
    new MutationObserver(draw).observe(game, { attributeFilter: ["data-status"] });
  }
  if (challenges) {
    new MutationObserver(draw).observe(challenges, { attributeFilter: ["hidden"] });
    new IntersectionObserver(draw).observe(challenges);
  }
  return (notices) => {
    latest = notices;
    draw();
  };
}

/** A list that has yet to be filled is not, so that no alert flashes up just before it. */
function isScrolledAway(list: HTMLElement): boolean {
  const { top, bottom } = list.getBoundingClientRect();
  return !list.hidden && (top > innerHeight || bottom < 0);
}

function alertOf({ id, kind, text, link }: InboxNotice): Alert {
  return {
    id: String(id),
    about: kind.split("-")[0] ?? kind,
    text,
    action: t(actionOf(kind)),
    href: link,
    onClose: () => post("/inbox/read", { body: { ids: [id] } }).catch(toastError),
  };
}

function actionOf(kind: InboxNotice["kind"]): string {
  if (kind === "challenge-made") {
    return "club.lobby.answer";
  }
  return kind.startsWith("game-") ? "table.event.go" : "site.nav.lobby";
}
