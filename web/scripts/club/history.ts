// A member's finished games, a page at a time.

import type { GameSummary, Member } from "#api";
import { opposite } from "../board/position.ts";
import { describeResult, describeTime } from "../game/words.ts";
import { get } from "../site/api.ts";
import { find, html } from "../site/dom.ts";
import { formatDate, t } from "../site/i18n.ts";
import { PagedList } from "../site/paged-list.ts";
import { badge, entry, updateList } from "./entry.ts";
import { describeReason } from "./words.ts";

const pageSize = 15;

export function showHistory(member: Member): Promise<void> {
  const list = find("#history ul");
  const path = { name: member.name };
  const history = new PagedList({
    more: find("#history button"),
    fetchPage: async (before?: string) => {
      const page = await get("/players/{name}/games", { path, query: { limit: pageSize, before } });
      return { items: page.games, next: page.next };
    },
    draw: (games) => {
      updateList(list, games, (game) => gameEntry(game, member));
      list.hidden = games.length === 0;
      find("#history .empty").hidden = !list.hidden;
    },
  });
  return history.restart();
}

function gameEntry(game: GameSummary, member: Member): HTMLElement {
  const side = game.players.red?.id === member.id ? "red" : "black";
  const otherSide = opposite(side);
  const opponent = game.players[otherSide];
  const name = game.opponent === "self" ? t("home.opponent.self") : opponent?.name;
  const title = [
    html("span", { class: `side-dot ${otherSide}` }),
    html("a", { class: "truncate two-lines", href: `/game/${game.id}` }, html("bdi", {}, name)),
    Boolean(opponent?.rating) && html("span", { class: "rating muted" }, String(opponent?.rating)),
  ];
  const details = [
    formatDate(game.createdAt),
    game.opponent !== "self" && t(`club.as.${side}`),
    game.realBoard ? t("club.speed.real-board") : describeTime(game.clock),
    game.reason !== "reported" && describeReason(game.reason),
    game.event?.name,
  ];
  const change = game.players[side]?.ratingChange ?? 0;
  const signed = change < 0 ? `−${-change}` : `+${change}`;
  const rating = game.rated && html("span", { class: "rating" }, signed);
  return entry(title, details, rating, outcome(game, side));
}

function outcome(game: GameSummary, side: string): HTMLElement {
  if (game.result === "1/2-1/2" || game.opponent === "self") {
    return badge(describeResult(game));
  }
  const won = (game.result === "1-0") === (side === "red");
  return won ? badge(t("club.profile.won"), "good") : badge(t("club.profile.lost"), "bad");
}
