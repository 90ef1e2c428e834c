// Looks members up as a name is typed.

import { get } from "../site/api.ts";
import { coalesce } from "../site/coalesce.ts";
import { html } from "../site/dom.ts";

const typingPauseMilliseconds = 200;

export function onTypingPause(field: HTMLInputElement, listener: () => void): void {
  let timer: number | undefined;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(listener, typingPauseMilliseconds);
  });
}

/** Fills the field's datalist. It is only a convenience, so a failure passes in silence. */
export function suggestMembers(field: HTMLInputElement): void {
  const suggest = coalesce(async () => {
    const found = await get("/players", { query: { name: field.value } }).catch(() => undefined);
    const options = found?.players.map(({ name }) => html("option", { value: name })) ?? [];
    field.list?.replaceChildren(...options);
  });
  onTypingPause(field, suggest);
  field.addEventListener("focus", suggest, { once: true });
}
