// One game, kept up to date over a socket, and the moves on their way to the server.

import type { Color } from "../board/position.ts";
import { ApiError, apiURL, type Problem, post } from "../site/api.ts";
import { language } from "../site/i18n.ts";
import { preference } from "../site/preferences.ts";
import { LiveSocket } from "../site/socket.ts";
import type { Action, Chat, Game, Ply, Presence, Seats, State, Terms } from "./types.ts";

type Message =
  | { type: "update"; from: number; plies: Ply[]; players?: Seats; state: State }
  | ({ type: "presence" } & Presence)
  | { type: "chat"; chat: Chat }
  | { type: "problem"; ply: number; problem: Problem }
  | { type: "pong" };

/** A move that the board already shows and the server has yet to acknowledge. */
export interface PendingMove {
  ply: number;
  move: string;
  /** The position that it was made in. */
  fen: string;
}

export interface Listeners {
  /** The game changed. `ownMove` is true when the change acknowledges the pending move. */
  onChange: (before: State, ownMove: boolean) => void;
  onRefusal: (error: ApiError) => void;
  onPresence: (presence: Presence) => void;
  onChat: (chat: Chat) => void;
  onConnection: () => void;
}

const pingMilliseconds = 20_000;
const answerMilliseconds = 8000;

export class LiveGame {
  readonly terms: Terms;
  readonly startFEN: string;
  state: State;
  players: Seats;
  plies: Ply[];
  pending: PendingMove | undefined;
  connected = true;
  /** When the state arrived, by `performance.now()`; its clocks count down from then. */
  receivedAt = performance.now();

  readonly #listeners: Listeners;
  readonly #socket: LiveSocket<Message>;
  // Updates are changes to what this socket has sent, which replies to requests may overtake.
  #socketPlies: Ply[] = [];
  #freshSocket = true;
  #notation = preference("notation");
  #silenceTimer: number | undefined;

  constructor(game: Game, listeners: Listeners) {
    this.terms = game;
    this.startFEN = game.startFen;
    this.state = game;
    this.players = game.players;
    this.plies = game.plies;
    this.#listeners = listeners;
    this.#socket = new LiveSocket({
      address: () => this.#nextAddress(),
      onMessage: (message) => this.#receive(message),
      onConnection: (connected) => this.#setConnected(connected),
    });
    const ping = () => this.#ask({ type: "ping" });
    setInterval(ping, pingMilliseconds);
    document.addEventListener("visibilitychange", ping);
  }

  get path(): string {
    return `/games/${this.terms.id}`;
  }

  /** The viewer's side; at one screen, the side to move. Undefined for a spectator. */
  get side(): Color | undefined {
    return this.players.you === "both" ? this.state.turn : this.players.you;
  }

  can(action: Action): boolean {
    return this.state.can.includes(action);
  }

  /** Sends a legal move. It is sent again after a lost connection, which is harmless. */
  play(move: string): void {
    this.pending = { ply: this.state.ply, move, fen: this.state.fen };
    this.#sendPending();
  }

  /** Posts a move that may be illegal, or typed in any notation. It rejects with the reason. */
  tryMove(text: string): Promise<void> {
    return this.command("moves", { ply: this.state.ply, move: text });
  }

  /** Turns a move in any notation into ICCS without playing it. It rejects with the reason. */
  async readMove(text: string): Promise<string> {
    const step = { fen: this.state.fen, add: [text], typed: true };
    const { added } = await post<{ added: Ply[] }>("/analysis/position", step);
    return added[0]?.move ?? text;
  }

  /** Posts a command such as "resign", and takes on the game in the reply. */
  async command(name: string, body: object = {}): Promise<void> {
    const game = await post<Game>(`${this.path}/${name}`, body);
    if (game.version > this.state.version) {
      this.#adopt(game, game.plies, game.players);
    }
  }

  /** Opens the socket anew, after a change of what the viewer wants to see. */
  reconnect(): void {
    this.#socket.reconnect();
  }

  #nextAddress(): string {
    this.#socketPlies = this.plies;
    this.#freshSocket = true;
    const sameNotation = this.#notation === preference("notation");
    return apiURL(`${this.path}/socket`, {
      version: sameNotation ? this.state.version : undefined,
      lang: language,
      notation: preference("notation"),
      threats: preference("threats") === "on",
    });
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

  #adopt(state: State, plies: Ply[], players: Seats): void {
    const before = this.state;
    const pending = this.pending;
    this.state = state;
    this.plies = plies;
    this.players = players;
    this.receivedAt = performance.now();
    if (pending && (state.fen !== pending.fen || state.status !== "playing")) {
      this.pending = undefined;
    }
    const ownMove = state.ply - 1 === pending?.ply && plies.at(-1)?.move === pending.move;
    this.#listeners.onChange(before, ownMove);
  }

  #sendPending(): void {
    if (!this.pending) {
      return;
    }
    const { ply, move } = this.pending;
    if (!this.#ask({ type: "move", ply, move })) {
      this.command("moves", { ply, move }).catch((error: ApiError) => {
        if (error.problem.status !== 0) {
          this.#refuse(ply, error);
        }
      });
    }
  }

  /** Sends a message that must be answered. Silence shows a connection that died unnoticed. */
  #ask(message: object): boolean {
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
