// A WebSocket that comes back by itself.

import { type AnyAddress, fillRoute } from "./api.ts";
import type { ClientMessage, ServerMessage, SocketRoute } from "./routes.ts";

const firstRetryMilliseconds = 250;
const longestRetryMilliseconds = 5000;

export interface SocketOptions<R extends SocketRoute> {
  /** Returns the values for the route's placeholders and query, anew for each attempt. */
  address?: () => AnyAddress;
  onMessage: (message: ServerMessage<R>) => void;
  onConnection?: (connected: boolean) => void;
}

export class LiveSocket<R extends SocketRoute> {
  readonly #route: R;
  readonly #options: SocketOptions<R>;
  readonly #lifetime = new AbortController();
  #socket: WebSocket | undefined;
  #retryTimer: number | undefined;
  #failures = 0;

  constructor(route: R, options: SocketOptions<R>) {
    this.#route = route;
    this.#options = options;
    const signal = this.#lifetime.signal;
    // A phone that changed network can hold a dead socket that still looks open.
    addEventListener("online", () => this.reconnect(), { signal });
    addEventListener("offline", () => this.#retryLater(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    this.reconnect();
  }

  /** Drops the connection, if any, and opens another at once. */
  reconnect(): void {
    this.#drop();
    const address = fillRoute(this.#route, this.#options.address?.() ?? {});
    const socket = new WebSocket(address.replace(/^http/, "ws"));
    socket.onopen = () => this.#options.onConnection?.(true);
    socket.onmessage = (event) => {
      this.#failures = 0;
      this.#options.onMessage(JSON.parse(event.data));
    };
    socket.onclose = () => this.#retryLater();
    this.#socket = socket;
  }

  /** Sends JSON, and reports whether the connection was open. */
  send(message: ClientMessage<R>): boolean {
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      return false;
    }
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  close(): void {
    this.#lifetime.abort();
    this.#drop();
  }

  #wake(): void {
    if (!document.hidden && !this.#socket) {
      this.reconnect();
    }
  }

  #retryLater(): void {
    this.#drop();
    this.#options.onConnection?.(false);
    const delay = Math.min(firstRetryMilliseconds * 2 ** this.#failures, longestRetryMilliseconds);
    this.#failures++;
    // The spread keeps a whole club from knocking at once on a server that has just restarted.
    this.#retryTimer = setTimeout(() => this.reconnect(), delay * (0.5 + Math.random() / 2));
  }

  #drop(): void {
    clearTimeout(this.#retryTimer);
    if (this.#socket) {
      this.#socket.onopen = null;
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
  }
}
