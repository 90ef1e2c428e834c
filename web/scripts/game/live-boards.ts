// One socket brings the moves of all the small boards on a page that follow a game.

import type { ServerMessage } from "../site/routes.ts";
import { LiveSocket } from "../site/socket.ts";

type BoardMessage = ServerMessage<"/pages/boards/socket">;

/** The server's limit, in gameapi/boards_socket.go. */
const mostGames = 32;

export class LiveBoards {
  readonly #onMove: (game: string) => void;
  readonly #positions = new Map<string, BoardMessage>();
  #games: string[] = [];
  #socket: LiveSocket<"/pages/boards/socket"> | undefined;

  constructor(onMove: (game: string) => void) {
    this.#onMove = onMove;
  }

  /** Follows these games in place of the earlier ones. */
  follow(games: string[]): void {
    const wanted = [...new Set(games)].slice(0, mostGames).sort();
    if (wanted.join() === this.#games.join()) {
      return;
    }
    for (const game of this.#games.filter((each) => !wanted.includes(each))) {
      this.#positions.delete(game);
    }
    this.#games = wanted;
    this.#socket?.close();
    this.#socket = wanted.length > 0 ? this.#connect() : undefined;
  }

  /** Returns how a game stands, once the server has said so. */
  position(game: string): BoardMessage | undefined {
    return this.#positions.get(game);
  }

  #connect(): LiveSocket<"/pages/boards/socket"> {
    return new LiveSocket("/pages/boards/socket", {
      address: () => ({ query: { games: this.#games } }),
      onMessage: (message) => {
        this.#positions.set(message.game, message);
        this.#onMove(message.game);
      },
    });
  }
}
