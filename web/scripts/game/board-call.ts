// Takes a player from any page to the board when a live game starts, or else says that it has.

import type { BoardCall } from "#api";
import { isLeavingFor } from "../site/busy.ts";
import { type Alert, cornerAlerts } from "../site/corner-alert.ts";
import { t } from "../site/i18n.ts";
import { playSound } from "../site/sound.ts";

/** Both are kept for the tab. Whoever leaves a board that they have reached is only reminded. */
const reachedKey = (game: string) => `reached-board-${game}`;
const dismissedKey = (game: string) => `dismissed-board-${game}`;

/** Returns the function that acts on the latest calls. */
export function followBoardCalls(): (calls: BoardCall[]) => void {
  addEventListener("pagehide", noteReachedBoard);
  const show = cornerAlerts("board");
  let sounded: string | undefined;

  return (allCalls) => {
    // The lobby and a rematch lead to their own games.
    const calls = allCalls.filter(({ game }) => !isLeavingFor(`/game/${game}`));
    const call = calls.find(({ game, go }) => go && !sessionStorage.getItem(reachedKey(game)));
    if (call && !document.hidden) {
      sessionStorage.setItem(reachedKey(call.game), "true");
      location.assign(`/game/${call.game}`);
    } else if (call && call.game !== sounded) {
      sounded = call.game;
      playSound("notice");
    }
    // These also stay on a page that refuses to be left, for the sake of unsaved work.
    show(calls.filter(({ game }) => !sessionStorage.getItem(dismissedKey(game))).map(alertOf));
  };
}

/** An invitation's page is no board yet. */
function noteReachedBoard(): void {
  const game = location.pathname.split("/")[2];
  if (game && document.querySelector('#game[data-status="playing"]')) {
    sessionStorage.setItem(reachedKey(game), "true");
  }
}

function alertOf({ game, text }: BoardCall): Alert {
  return {
    id: game,
    about: "board",
    text,
    action: t("table.event.go"),
    href: `/game/${game}`,
    onClose: () => sessionStorage.setItem(dismissedKey(game), "true"),
  };
}
