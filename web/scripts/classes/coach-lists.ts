// Keeps one of a coach's pages up to date.

import { leaveFor } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { language, t } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";
import { onPreference, preference } from "../site/preferences.ts";
import { LiveSocket } from "../site/socket.ts";
import { showLocalTimes } from "./times.ts";

type CoachRoute = "/pages/classes/{id}/socket" | "/pages/homework/{id}/socket";

let isChanging = false;

/** `frame` sums up what the page shows outside its lists. If that changes, the page loads again. */
export function followLists(route: CoachRoute, id: string, frame: string): void {
  showLocalTimes();
  const socket = new LiveSocket(route, {
    address: () => ({ path: { id }, query: { lang: language, notation: preference("notation") } }),
    onMessage: (message) => {
      if (message.frame === frame) {
        message.lists.forEach(showList);
        showLocalTimes();
      } else if (!isChanging) {
        location.reload();
      }
    },
    onConnection: (connected) => {
      setText(find("#offline"), connected || isChanging ? "" : t("site.unreachable"));
    },
  });
  onPreference("notation", () => socket.reconnect());
}

/** Makes a change, and then loads a page afresh: this one, unless another is given. */
export async function changeAndGo(change: () => Promise<unknown>, address?: string): Promise<void> {
  isChanging = true;
  try {
    await change();
  } catch (error) {
    isChanging = false;
    throw error;
  }
  await leaveFor(address ?? location.pathname, "replace");
}
