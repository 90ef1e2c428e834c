// One game, kept up to date over a socket, and the moves on their way to the server.

import type {
  Chat,
  GameState,
  GameView,
  MoveRequest,
  OfferRequest,
  Offers,
  Ply,
  Seats,
} from "#api";
import type { Color } from "../board/position.ts";
import { type AnyAddress, ApiError, get, post } from "../site/api.ts";
import { language } from "../site/i18n.ts";
import { preference } from "../site/preferences.ts";
import type { ClientMessage, ServerMessage } from "../site/routes.ts";
import { LiveSocket } from "../site/socket.ts";

const socketRoute = "/games/{id}/socket";

type Message = ServerMessage<typeof socketRoute>;

export type Presence = Extract<Message, { type: "presence" }>;
export type Action = GameState["can"][number];
export type Offer = keyof Offers;
export type Command = Offer | "join" | "resign" | "abort" | "claim";

/** The part of a game that is settled when it is made. */
export type Terms = Omit<GameView, keyof GameState | "players" | "plies" | "moves" | "startFen">;

/** A move that the board already shows and the server has yet to acknowledge. */
export interface PendingMove {
  ply: number;
  move: string;
  /** The position that it was made in. */
  fen: string;
}

/** What one update did. It may cover several steps, such as a takeback and another move. */
export interface Change {
  before: GameState;
  /** It acknowledges the pending move. */
  ownMove: boolean;
  takenBack: boolean;
  /** How many of the plies the viewer has not yet seen on the board. */
  unseenPlies: number;
}

export interface Listeners {
  onChange: (change: Change) => void;
  onRefusal: (error: ApiError) => void;
  onPresence: (presence: Presence) => void;
  onChat: (chat: Chat) => void;
  onConnection: () => void;
}

const pingMilliseconds = 20_000;
const answerMilliseconds = 8000;
const sleepMilliseconds = 1000;

export class LiveGame {
  readonly terms: Terms;
  readonly startFEN: string;
  state: GameState;
  players: Seats;
  plies: Ply[];
  pending: PendingMove | undefined;
  connected = true;
  /** When the state arrived, by `performance.now()`; its clocks count down from then. */
  receivedAt = performance.now();

  readonly #listeners: Listeners;
  readonly #socket: LiveSocket<typeof socketRoute>;
  // Updates are changes to what this socket has sent, which replies to requests may overtake.
  #socketPlies: Ply[] = [];
  #freshSocket = true;
  #receivedDate = Date.now();
  #notation = preference("notation");
  #silenceTimer: number | undefined;

  constructor(game: GameView, listeners: Listeners) {
    this.terms = game;
    this.startFEN = game.startFen;
    this.state = game;
    this.players = game.players;
    this.plies = game.plies;
    this.#listeners = listeners;
    this.#socket = new LiveSocket(socketRoute, {
      address: () => this.#nextAddress(),
      onMessage: (message) => this.#receive(message),
      onConnection: (connected) => this.#setConnected(connected),
    });
    const ping = () => this.#ask({ type: "ping" });
    setInterval(() => {
      ping();
      if (this.#hasSlept()) {
        void this.#catchUp();
      }
    }, pingMilliseconds);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) {
        ping();
        void this.#catchUp();
      }
    });
  }

  /** The value for the placeholder in a game's routes. */
  get path(): { id: string } {
    return { id: this.terms.id };
  }

  /** The viewer's side; at one screen, the side to move. Undefined for a spectator. */
  get side(): Color | undefined {
    return this.players.you === "both" ? this.state.turn : this.players.you;
  }

  /** Two people play it, with days for each move or no clock at all. */
  get turnBased(): boolean {
    return this.terms.opponent === "friend" && !this.terms.clock?.initial;
  }

  can(action: Action): boolean {
    return this.state.can.includes(action);
  }

  /** Sends a legal move. It is sent again after a lost connection, which is harmless. */
  play(move: string): void {
    this.pending = { ply: this.state.ply, move, fen: this.state.fen };
    this.#sendPending();
  }

  /** Posts a move that may be illegal, in ICCS or as it was typed. It rejects with the reason. */
  tryMove(move: string, typed = false): Promise<void> {
    return this.#postMove({ ply: this.state.ply, move, typed });
  }

  /** Turns a move in any notation into ICCS without playing it. It rejects with the reason. */
  async readMove(text: string): Promise<string> {
    const { added } = await post("/analysis/position", {
      body: { fen: this.state.fen, add: [text], typed: true },
    });
    return added[0]?.move ?? text;
  }

  /** Posts a command such as "resign", and takes on the game in the reply. */
  async command(name: Command, body?: OfferRequest): Promise<void> {
    this.#adoptReply(await post(`/games/{id}/${name}`, { path: this.path, body }));
  }

  /** Opens the socket anew, after a change of what the viewer wants to see. */
  reconnect(): void {
    this.#socket.reconnect();
  }

  /** Reads the clocks again, since `performance.now()` stands still while a device sleeps. */
  async #catchUp(): Promise<void> {
    if (this.state.status !== "playing") {
      return;
    }
    try {
      const game = await get("/games/{id}", { path: this.path });
      if (game.version > this.state.version) {
        this.#adoptReply(game);
      } else if (game.version === this.state.version) {
        this.#adopt({ ...this.state, clocks: game.clocks }, this.plies, this.players);
      }
    } catch {
      // A new socket also begins with the clocks, and is tried until the network is back.
      this.reconnect();
    }
  }

  /** A laptop can sleep with the page in view. Its calendar has then run on alone. */
  #hasSlept(): boolean {
    const counted = performance.now() - this.receivedAt;
    return Date.now() - this.#receivedDate - counted > sleepMilliseconds;
  }

  async #postMove(body: MoveRequest): Promise<void> {
    this.#adoptReply(await post("/games/{id}/moves", { path: this.path, body }));
  }

  #adoptReply(game: GameView): void {
    if (game.version > this.state.version) {
      this.#adopt(game, game.plies, game.players);
    }
  }

  #nextAddress(): AnyAddress {
    this.#socketPlies = this.plies;
    this.#freshSocket = true;
    const sameNotation = this.#notation === preference("notation");
    const query = {
      version: sameNotation ? this.state.version : undefined,
      lang: language,
      notation: preference("notation"),
      threats: preference("threats") === "on",
    };
    return { path: this.path, query };
  }

  #receive(message: Message): void {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = undefined;
    switch (message.type) {
      case "update":
        this.#socketPlies = [...this.#socketPlies.slice(0, message.from), ...message.plies];
        this.#notation = preference("notation");
        if (message.state.version >= this.state.version) {
          this.#adopt(message.state, this.#socketPlies, message.players ?? this.players);
        }
        if (this.#freshSocket) {
          this.#freshSocket = false;
          this.#sendPending();
        }
        break;
      case "presence":
        this.#listeners.onPresence(message);
        break;
      case "chat":
        this.#listeners.onChat(message.chat);
        break;
      case "problem":
        this.#refuse(message.ply, new ApiError(message.problem));
        break;
    }
  }

  #adopt(state: GameState, plies: Ply[], players: Seats): void {
    const before = this.state;
    const pending = this.pending;
    const takenBack = this.plies.some(({ move }, ply) => plies[ply]?.move !== move);
    const acknowledged = pending !== undefined && plies[pending.ply]?.move === pending.move;
    this.state = state;
    this.plies = plies;
    this.players = players;
    this.receivedAt = performance.now();
    this.#receivedDate = Date.now();
    if (pending && (state.fen !== pending.fen || state.status !== "playing")) {
      this.pending = undefined;
    }
    const unseenPlies = state.ply - before.ply - Number(acknowledged);
    const ownMove = acknowledged && unseenPlies === 0;
    this.#listeners.onChange({ before, ownMove, takenBack, unseenPlies });
  }

  #sendPending(): void {
    if (!this.pending) {
      return;
    }
    const { ply, move } = this.pending;
    if (!this.#ask({ type: "move", ply, move })) {
      this.#postMove({ ply, move }).catch((error: ApiError) => {
        if (error.problem.status !== 0) {
          this.#refuse(ply, error);
        }
      });
    }
  }

  /** Sends a message that must be answered. Silence shows a connection that died unnoticed. */
  #ask(message: ClientMessage<typeof socketRoute>): boolean {
    const sent = this.#socket.send(message);
    if (sent) {
      this.#silenceTimer ??= setTimeout(() => {
        this.#silenceTimer = undefined;
        this.#setConnected(false);
        this.reconnect();
      }, answerMilliseconds);
    }
    return sent;
  }

  #refuse(ply: number, error: ApiError): void {
    if (this.pending?.ply === ply) {
      this.pending = undefined;
      this.#listeners.onRefusal(error);
    }
  }

  #setConnected(connected: boolean): void {
    if (connected !== this.connected) {
      this.connected = connected;
      this.#listeners.onConnection();
    }
  }
}
