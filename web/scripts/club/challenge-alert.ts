// Tells a member on any page that someone has challenged them.

import type { Seek } from "#api";
import { describeTime } from "../game/words.ts";
import { get, isMember } from "../site/api.ts";
import { type Alert, cornerAlert } from "../site/corner-alert.ts";
import { keepFresh } from "../site/events.ts";
import { t } from "../site/i18n.ts";

export function watchForChallenges(): void {
  // The lobby lists them itself.
  if (!isMember() || document.querySelector("#lobby")) {
    return;
  }
  const game = document.querySelector<HTMLElement>("#game");
  const show = cornerAlert("challenge");
  let newest: Seek | undefined;

  // A game in progress is not to be disturbed.
  const draw = () =>
    show(newest && game?.dataset.status !== "playing" ? alertOf(newest) : undefined);
  keepFresh("challenge", async () => {
    newest = (await get("/lobby/challenges")).challenges[0];
    draw();
  });
  if (game) {
    new MutationObserver(draw).observe(game, { attributeFilter: ["data-status"] });
  }
}

function alertOf(seek: Seek): Alert {
  return {
    id: seek.id,
    text: t("club.lobby.challenged", { Name: seek.owner.name, Time: describeTime(seek.clock) }),
    action: t("club.lobby.answer"),
    href: "/lobby",
  };
}
