// Keeps a page's lists of one event up to date. The other end is eventpages.HandleLists.

import type { LiveList } from "#api";
import { language } from "../site/i18n.ts";
import type { ClientMessage, ServerMessage, SocketRoute } from "../site/routes.ts";
import { LiveSocket } from "../site/socket.ts";

/** Every page's socket of this kind has the same messages. */
type Message = ServerMessage<"/pages/events/{id}/socket">;

export interface EventListsOptions {
  /** The first view: a query string that the page's Go code reads. */
  view?: string;
  /** Gets the lists that have changed, for `showList`, and whether they are for the latest view. */
  onLists: (lists: LiveList[], current: boolean) => void;
  onConnection?: (connected: boolean) => void;
}

export class EventLists<R extends SocketRoute> {
  readonly #socket: LiveSocket<R>;
  readonly #options: EventListsOptions;
  #view: string;
  #serverAhead = 0;

  constructor(route: R, id: string, options: EventListsOptions) {
    this.#options = options;
    this.#view = options.view ?? "";
    this.#socket = new LiveSocket(route, {
      address: () => ({ path: { id }, query: { lang: language, view: this.#view } }),
      onMessage: (message) => this.#receive(message as Message),
      onConnection: options.onConnection,
    });
  }

  /** Asks for another view. */
  show(view: string): void {
    this.#view = view;
    if (!this.#socket.send({ type: "view", view } as ClientMessage<R>)) {
      this.#socket.reconnect();
    }
  }

  /** Connects again, as it must when a stranger has become a guest. */
  reconnect(): void {
    this.#socket.reconnect();
  }

  /** Returns the server's time in milliseconds, since a phone's own clock may be wrong. */
  now(): number {
    return Date.now() + this.#serverAhead;
  }

  #receive(message: Message): void {
    if (message.type === "lists") {
      this.#serverAhead = Date.parse(message.now) - Date.now();
      this.#options.onLists(message.lists, message.view === this.#view);
    } else {
      this.#socket.close();
      location.replace("/events");
    }
  }
}
