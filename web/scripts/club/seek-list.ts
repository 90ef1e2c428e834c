// The three lists of the lobby: challenges, the visitor's own offers, and other people's.

import type { Lobby, Seek } from "#api";
import { opposite } from "../board/position.ts";
import { describeTime } from "../game/words.ts";
import { del, isMember, post } from "../site/api.ts";
import { find, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { badge, entry, memberLink, updateList } from "./entry.ts";
import { actionButton } from "./form.ts";

export function drawSeeks({ open, challenges, mine }: Lobby): void {
  const waiting = mine.filter((seek) => seek.status !== "matched");
  updateList(find("#challenges ul"), challenges, challengeEntry);
  updateList(find("#my-seeks ul"), waiting, ownEntry);
  updateList(find("#open-seeks ul"), open, openEntry);
  find("#challenges").hidden = challenges.length === 0;
  find("#my-seeks").hidden = waiting.length === 0;
  find("#open-seeks .empty").hidden = open.length > 0;
}

export function cancelSeek(seek: Seek): Promise<void> {
  return del("/seeks/{id}", { path: { id: seek.id } });
}

async function accept(seek: Seek): Promise<void> {
  const matched = await post("/seeks/{id}/accept", { path: { id: seek.id } });
  location.assign(`/game/${matched.game}`);
}

function openEntry(seek: Seek): HTMLElement {
  const action =
    seek.rated && !isMember()
      ? html("a", { class: "button small", href: "/signin?next=/lobby" }, t("club.signin.title"))
      : actionButton(t("club.lobby.play"), () => accept(seek), "primary");
  return entry(ownerTitle(seek), terms(seek, false), action);
}

function challengeEntry(seek: Seek): HTMLElement {
  return entry(
    ownerTitle(seek),
    terms(seek, false),
    actionButton(t("club.lobby.accept"), () => accept(seek), "primary"),
    actionButton(t("club.lobby.decline"), () =>
      post("/seeks/{id}/decline", { path: { id: seek.id } }),
    ),
  );
}

function ownEntry(seek: Seek): HTMLElement {
  const declined = seek.status === "declined";
  const title = [
    !declined && html("span", { class: "waiting-dot" }),
    seek.opponent ? memberLink(seek.opponent) : t("club.lobby.waiting"),
    declined && badge(t("club.lobby.declined"), "bad"),
  ];
  const action = declined ? t("site.close") : t("club.lobby.withdraw");
  return entry(
    title,
    terms(seek, true),
    actionButton(action, () => cancelSeek(seek)),
  );
}

function ownerTitle({ owner, provisional }: Seek): (Node | string | false)[] {
  const rating = `${owner.rating}${provisional ? "?" : ""}`;
  return [
    owner.guest ? owner.name : memberLink(owner.name),
    Boolean(owner.rating) && html("span", { class: "rating muted" }, rating),
  ];
}

/** Says what is on offer, from the visitor's side of the board. */
function terms(seek: Seek, own: boolean): string[] {
  const words = [describeTime(seek.clock), seek.rated ? t("club.rated") : t("club.casual")];
  if (seek.side !== "random") {
    words.push(t(`club.lobby.you_play.${own ? seek.side : opposite(seek.side)}`));
  }
  if (seek.rules !== "wxf") {
    words.push(t("club.lobby.rules", { Name: t(`rules.set.${seek.rules}.name`) }));
  }
  if (seek.handicap) {
    const pieces = { Pieces: t(`home.handicap.${seek.handicap}`) };
    const giving = (seek.handicapGiver === "owner") === own;
    words.push(giving ? t("club.lobby.you_give", pieces) : t("club.lobby.they_give", pieces));
  }
  return words;
}
