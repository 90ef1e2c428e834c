// Leads a turn-based player from one game to the next in which it is their turn.

import { get } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { LiveGame, Terms } from "./live-game.ts";

function isTurnBased({ opponent, clock }: Pick<Terms, "opponent" | "clock">): boolean {
  return opponent === "friend" && !clock?.initial;
}

export async function offerNextGame(game: LiveGame): Promise<void> {
  if (!game.side || !isTurnBased(game.terms)) {
    return;
  }
  // The link is a convenience, so a failure to fetch it is not worth a message.
  const reply = await get("/games", { query: { status: "my-turn" } }).catch(() => null);
  const waiting = (reply?.games ?? []).filter((each) => {
    return each.id !== game.terms.id && isTurnBased(each);
  });
  const link = find<HTMLAnchorElement>("#next-game");
  link.hidden = waiting.length === 0 || game.can("move");
  link.href = `/game/${waiting.at(-1)?.id ?? ""}`;
  setText(find("span", link), t("table.next_game", { Number: waiting.length }));
}
