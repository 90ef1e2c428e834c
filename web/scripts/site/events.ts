// The visitor's events. Every page has one socket for them, which also tells the server that a
// player in a live game is still on the site.

import type { Sockets } from "#api";
import { ApiError, get, onSession } from "./api.ts";
import { coalesce } from "./coalesce.ts";
import { isRecentTab, joinRecentTabs } from "./recent-tabs.ts";
import { LiveSocket } from "./socket.ts";
import { setTitlePrefix } from "./title.ts";

type Message = Sockets["/events/socket"]["sent"];
type EventKind = Extract<Message, { type: "event" }>["kind"];

/** What an event is about: "game" for "game-started". */
export type Subject = EventKind extends infer Kind
  ? Kind extends `${infer First}-${string}`
    ? First
    : never
  : never;

interface View {
  subject: Subject | "any";
  whileHidden: boolean;
  refresh: () => void;
  /** It has never been fetched, the last try failed, or it has yet to catch up. */
  stale: boolean;
}

const retryMilliseconds = 15_000;

const views: View[] = [];
let socket: LiveSocket<"/events/socket"> | undefined;
let cursor: string | undefined;
let hasConnected = false;
let signedOut = false;

/**
 * Runs `refresh` once the visitor has a session, and again after each event about the subject. If
 * it fails, it runs again shortly, or when the connection returns. Returns a function that runs
 * it now.
 *
 * A hidden page catches up when it is shown again. What is seen even then, as the tab's title is,
 * asks for `whileHidden`, and also runs whenever the page is shown.
 */
export function keepFresh(
  subject: Subject | "any",
  refresh: () => Promise<void>,
  { whileHidden = false } = {},
): () => void {
  const view: View = {
    subject,
    whileHidden,
    stale: true,
    refresh: coalesce(async () => {
      view.stale = false;
      await refresh().catch(() => {
        view.stale = true;
        setTimeout(() => retry(view), retryMilliseconds);
      });
    }),
  };
  views.push(view);
  if (cursor) {
    view.refresh();
  }
  return view.refresh;
}

function retry(view: View): void {
  if (view.stale && !signedOut) {
    refreshIfSeen(view);
  }
}

function refreshIfSeen(view: View): void {
  view.stale = true;
  if (view.whileHidden || !document.hidden) {
    view.refresh();
  }
}

/** Opens the socket as soon as the visitor has a session. */
export function listenForEvents(): void {
  onSession(() => {
    joinRecentTabs(() => document.hidden && followVisibility());
    document.addEventListener("visibilitychange", followVisibility);
    followVisibility();
  });
}

/**
 * The socket of a page that nobody sees says so, and does not count as being there. Only the most
 * recent of such pages keep one, since a user may only have so many.
 */
function followVisibility(): void {
  socket?.close();
  socket = undefined;
  const background = document.hidden;
  for (const view of views) {
    view.stale ||= view.whileHidden && !background;
  }
  if (!signedOut && (!background || isRecentTab())) {
    socket = new LiveSocket("/events/socket", {
      address: () => ({ query: { after: cursor, background: background || undefined } }),
      onMessage: receive,
      onConnection: connectionChanged,
    });
  } else {
    setTitlePrefix(""); // its numbers could no longer be kept true
  }
}

function receive(message: Message): void {
  cursor = message.cursor;
  for (const view of views) {
    const affected =
      message.type === "start"
        ? message.reload || view.stale
        : view.subject === "any" || message.kind.startsWith(`${view.subject}-`);
    if (affected) {
      refreshIfSeen(view);
    }
  }
}

function connectionChanged(connected: boolean): void {
  if (!connected) {
    void stopIfSignedOut();
  }
  // Behind a proxy that passes no sockets, the page is still filled once.
  if (!connected && !hasConnected) {
    for (const view of views.filter(({ stale }) => stale)) {
      view.refresh();
    }
  }
  hasConnected ||= connected;
}

/** A browser does not say why a socket was refused, and this one would be for ever. */
async function stopIfSignedOut(): Promise<void> {
  try {
    await get("/me");
  } catch (error) {
    if (error instanceof ApiError && [401, 403].includes(error.problem.status)) {
      signedOut = true;
      socket?.close();
    }
  }
}
