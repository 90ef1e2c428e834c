// Tells a member on any page that someone has challenged them.

import type { Seek } from "#api";
import { describeTime } from "../game/words.ts";
import { announce } from "../site/announce.ts";
import { get, isMember } from "../site/api.ts";
import { find, html, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { poll } from "./poll.ts";

const pauseMilliseconds = 15_000;
const storageKey = "dismissed-challenge";

export function watchForChallenges(): void {
  // The lobby lists them itself, and a game in progress is not to be disturbed.
  const busy = () => document.querySelector('#lobby, #game[data-status="playing"]');
  let shown: { id: string; alert: HTMLElement } | undefined;
  const check = async () => {
    const reply = busy() ? undefined : await get("/lobby/challenges");
    const newest = reply?.challenges[0];
    if (newest?.id === shown?.id) {
      return;
    }
    shown?.alert.remove();
    shown = undefined;
    if (newest && newest.id !== sessionStorage.getItem(storageKey)) {
      shown = { id: newest.id, alert: showAlert(newest) };
    }
  };
  if (isMember()) {
    poll(check, pauseMilliseconds);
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
