// Which of the browser's tabs were looked at last. They keep a list in the storage that they share.

import { readStored, store } from "./storage.ts";

const key = "recent-tabs";
const listLength = 8;
const thisTab = Math.random().toString(36).slice(2);

function listed(): string[] {
  return readStored(key)?.split(" ").filter(Boolean) ?? [];
}

function others(): string[] {
  return listed().filter((tab) => tab !== thisTab);
}

/** Keeps this tab in the list while it is open, and says when newer ones push it out. */
export function joinRecentTabs(onPushedOut: () => void): void {
  const join = () => store(key, [thisTab, ...others()].slice(0, listLength).join(" "));
  join();
  addEventListener("pageshow", join);
  addEventListener("pagehide", () => store(key, others().join(" ")));
  document.addEventListener("visibilitychange", () => document.hidden || join());
  addEventListener("storage", (event) => {
    if (event.key === key && !isRecentTab()) {
      onPushedOut();
    }
  });
}

/** Tabs that write at once can drop each other, so any counts as recent while there is room. */
export function isRecentTab(): boolean {
  return others().length < listLength;
}
