// The card over the board while a seat is free: the link to send, or the button to join.

import { copyText } from "../site/clipboard.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { LiveGame } from "./live-game.ts";
import { describeTime } from "./words.ts";

const loopbackHost = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function wireInvitation(): void {
  const link = find<HTMLInputElement>("#invite-link");
  link.value = location.origin + location.pathname;
  link.addEventListener("focus", () => link.select());
  find("#copy-invite").addEventListener("click", () => copyText(link.value));
  find("#loopback-note").hidden = !loopbackHost.test(location.hostname);
}

export function drawInvitation({ state, players, terms, side }: LiveGame): void {
  const waiting = state.status === "waiting";
  find("#invite").hidden = !waiting || !side;
  find("#join").hidden = !waiting || !!side;
  if (waiting) {
    const host = players.red ?? players.black;
    setText(find("#join h2"), t("table.join.title", { Name: host?.name ?? "" }));
    const seat = players.red ? t("table.join.black") : t("table.join.red");
    setText(find("#join p"), `${seat} · ${describeTime(terms.clock)}`);
  }
}
