// The keys of the sets of cards on the sheet. A key is stored before its order is sent, so
// neither a lost reply nor a closed tab loses the cards.

import { find } from "../site/dom.ts";
import { readStored, store } from "../site/storage.ts";

const mostSets = 50;
const { organiser, class: classID } = find("#cards").dataset;
const storageKey = classID ? `class cards ${classID}` : `cards ${organiser}`;

/** Stands in where the browser refuses to store anything. */
let unstored: string[] = [];

export function keptKeys(): string[] {
  return readStored(storageKey)?.split(" ").filter(Boolean) ?? unstored;
}

export function keepKeys(keys: string[]): void {
  unstored = [...new Set(keys)].slice(-mostSets);
  store(storageKey, unstored.join(" "));
}

export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
