// Looks members up as a name is typed.

import type { Member } from "#api";
import { get } from "../site/api.ts";
import { html } from "../site/dom.ts";

const typingPauseMilliseconds = 200;

/** Calls `show` with the members that match the field. Returns a function that searches again. */
export function searchMembers(
  field: HTMLInputElement,
  show: (members: Member[]) => void,
  onError?: (error: unknown) => void,
): () => Promise<void> {
  let latest: AbortController | undefined;
  const search = async () => {
    latest?.abort();
    latest = new AbortController();
    const { signal } = latest;
    try {
      const { players } = await get("/players", { query: { name: field.value }, signal });
      show(players);
    } catch (error) {
      if (!signal.aborted) {
        onError?.(error);
      }
    }
  };
  let timer: number | undefined;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, typingPauseMilliseconds);
  });
  return search;
}

/** Fills the field's datalist. It is only a convenience, so a failure passes in silence. */
export function suggestMembers(field: HTMLInputElement): void {
  const search = searchMembers(field, (members) => {
    field.list?.replaceChildren(...members.map(({ name }) => html("option", { value: name })));
  });
  field.addEventListener("focus", search, { once: true });
}
