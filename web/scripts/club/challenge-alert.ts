// Tells a member on any page that someone has challenged them.

import type { Seek } from "#api";
import { describeTime } from "../game/words.ts";
import { announce } from "../site/announce.ts";
import { get, isMember } from "../site/api.ts";
import { find, html, icon } from "../site/dom.ts";
import { keepFresh } from "../site/events.ts";
import { t } from "../site/i18n.ts";

const storageKey = "dismissed-challenge";

export function watchForChallenges(): void {
  // The lobby lists them itself.
  if (!isMember() || document.querySelector("#lobby")) {
    return;
  }
  const game = document.querySelector<HTMLElement>("#game");
  let newest: Seek | undefined;
  let shown: { id: string; alert: HTMLElement } | undefined;

  const draw = () => {
    // A game in progress is not to be disturbed.
    const wanted = game?.dataset.status === "playing" ? undefined : newest;
    if (wanted?.id === shown?.id) {
      return;
    }
    shown?.alert.remove();
    shown = undefined;
    if (wanted && wanted.id !== sessionStorage.getItem(storageKey)) {
      shown = { id: wanted.id, alert: showAlert(wanted) };
    }
  };
  keepFresh("challenge", async () => {
    newest = (await get("/lobby/challenges")).challenges[0];
    draw();
  });
  if (game) {
    new MutationObserver(draw).observe(game, { attributeFilter: ["data-status"] });
  }
}

function showAlert(seek: Seek): HTMLElement {
  const text = t("club.lobby.challenged", {
    Name: seek.owner.name,
    Time: describeTime(seek.clock),
  });
  const close = html(
    "button",
    { class: "button quiet small square", "aria-label": t("site.close") },
    icon("close"),
  );
  const link = html("a", { class: "button primary small", href: "/lobby" }, t("club.lobby.answer"));
  const alert = html(
    "aside",
    { class: "challenge-alert no-print" },
    html("p", {}, text),
    link,
    close,
  );
  close.addEventListener("click", () => {
    alert.remove();
    sessionStorage.setItem(storageKey, seek.id);
  });
  find("#toasts").before(alert);
  announce(text);
  return alert;
}
