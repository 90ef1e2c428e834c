// Which engine analyses and reviews. There is a choice only if the site has external engines.

import { readStored, store } from "../site/storage.ts";

const storageKey = "analysis.engine-name";
const chooser = document.querySelector<HTMLSelectElement>("#engine-name");

/** Restores the last choice if that engine is still there, and reports each new one. */
export function wireEngineChoice(onChange: () => void): void {
  if (!chooser) {
    return;
  }
  chooser.value = readStored(storageKey) ?? "";
  chooser.selectedIndex = Math.max(chooser.selectedIndex, 0);
  chooser.addEventListener("change", () => {
    store(storageKey, chooser.value);
    onChange();
  });
}

/** The name of an external engine, or nothing for our own. */
export function chosenEngine(): string | undefined {
  return chooser?.value || undefined;
}
