// Takes a player from any page to the board when a live game of an event starts.

import type { GameSummary } from "#api";
import { get } from "../site/api.ts";
import { type Alert, cornerAlert } from "../site/corner-alert.ts";
import { keepFresh } from "../site/events.ts";
import { t } from "../site/i18n.ts";

/** The game whose board this tab last reached. Whoever leaves it again is only reminded. */
const reachedKey = "reached-board";

export function watchForBoardCalls(): void {
  // The room is reading it, even if the organiser who opened it plays too.
  if (document.body.dataset.page === "wall") {
    return;
  }
  const show = cornerAlert("board");
  keepFresh("game", async () => {
    const { games } = await get("/games", { query: { status: "ongoing", live: true } });
    const here = games.find(({ id }) => location.pathname === `/game/${id}`);
    if (here?.event) {
      sessionStorage.setItem(reachedKey, here.id);
    }
    const calls = games.filter((game) => game !== here && awaitsViewer(game));
    // A game with no deadline, such as an invitation, can wait.
    const busy = games.some((game) => game.deadline && !calls.includes(game));
    const call = calls.at(-1);
    if (call && !busy && call.id !== sessionStorage.getItem(reachedKey)) {
      sessionStorage.setItem(reachedKey, call.id);
      location.assign(`/game/${call.id}`);
    }
    // This also stays on a page that refuses to be left, for the sake of unsaved work.
    show(call && alertOf(call));
  });
}

/** Reports whether it is an event's game in which the viewer has yet to move. */
function awaitsViewer({ event, ply, myTurn }: GameSummary): boolean {
  return event !== undefined && (ply === 0 || (ply === 1 && myTurn));
}

function alertOf({ id, event }: GameSummary): Alert {
  return {
    id,
    text: t("table.event.started", { Event: event?.name ?? "" }),
    action: t("table.event.go"),
    href: `/game/${id}`,
  };
}
