import { html } from "./dom.ts";

/** Which of a player's games their page counts. */
interface Narrowing {
  from?: string;
  to?: string;
  source?: string;
}

/** A name that leads to what that player plays. */
export function playerLink(player: string, { from, to, source }: Narrowing = {}): HTMLElement {
  const query = new URLSearchParams({ player });
  for (const [name, value] of Object.entries({ from, to, source })) {
    if (value) {
      query.set(name, value);
    }
  }
  return html("a", { class: "player-link", href: `/prepare?${query}` }, html("bdi", {}, player));
}
