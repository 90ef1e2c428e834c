// A newcomer's board. It follows a live game while that lasts, and otherwise replays a classic.

import type { Board } from "../board/board.ts";
import { fenAfter, type Move, startFEN } from "../board/position.ts";
import { LiveBoards } from "../game/live-boards.ts";
import { createBoard } from "../site/board.ts";
import { find, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

const millisecondsPerMove = 1400;
const millisecondsAtEnd = 5000;

/** The classic stands here for those who ask for less motion: the horse has just been taken. */
const stillPly = 12;

export class LivingBoard {
  readonly #board: Board;
  readonly #button: HTMLElement;
  readonly #classic: Move[];
  readonly #liveBoards = new LiveBoards((game) => this.#showLive(game));
  #liveGame: string | undefined;
  #moving = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  #ply = this.#moving ? 0 : stillPly;
  #timer: number | undefined;

  constructor(figure: HTMLElement) {
    const { classic = "", live, position } = figure.dataset;
    this.#classic = classic.split(" ");
    this.#liveGame = live;
    this.#board = createBoard(find(".board", figure), { fen: position }, { viewOnly: true });
    this.#button = find("button", figure);
    this.#button.addEventListener("click", () => {
      this.#moving = !this.#moving;
      this.#run();
    });
    this.#run();
  }

  #run(): void {
    const label = this.#moving ? t("home.board.pause") : t("home.board.resume");
    this.#button.setAttribute("aria-label", label);
    this.#button.replaceChildren(icon(this.#moving ? "pause" : "play"));
    clearTimeout(this.#timer);
    this.#liveBoards.follow(this.#moving && this.#liveGame ? [this.#liveGame] : []);
    if (!this.#liveGame) {
      this.#showClassic();
    }
  }

  #showLive(game: string): void {
    const live = this.#liveBoards.position(game);
    this.#board.set({ fen: live?.fen, lastMove: live?.lastMove ?? null });
    if (live?.over) {
      this.#liveGame = undefined;
      this.#timer = setTimeout(() => this.#run(), millisecondsAtEnd);
    }
  }

  #showClassic(): void {
    document.querySelector("#live-caption")?.remove();
    find("#classic-caption").hidden = false;
    const played = this.#classic.slice(0, this.#ply);
    const mate = played.length === this.#classic.length;
    const fen = played.reduce(fenAfter, startFEN);
    this.#board.set({ fen, lastMove: played.at(-1) ?? null, check: mate });
    if (this.#moving) {
      const advance = () => {
        this.#ply = mate ? 0 : this.#ply + 1;
        this.#showClassic();
      };
      this.#timer = setTimeout(advance, mate ? millisecondsAtEnd : millisecondsPerMove);
    }
  }
}
