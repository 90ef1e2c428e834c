// The trial board: a dialog in which a player moves both sides and, in a slow game, saves replies.

import type { Board, Mark } from "../board/board.ts";
import { type Move, opposite, readPlacement, readTurn } from "../board/position.ts";
import { announce } from "../site/announce.ts";
import { isAria, setAria } from "../site/aria.ts";
import { createBoard } from "../site/board.ts";
import { describeMove } from "../site/board-words.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, findAll, html, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import { refusalMarks, refusalText } from "../site/refusal.ts";
import { conditionalTree } from "./conditional-tree.ts";
import { Conditionals, type Line } from "./conditionals.ts";
import type { GameBoard } from "./game-board.ts";
import type { LiveGame } from "./live-game.ts";
import { TrialLine } from "./trial-line.ts";

/** News or a refusal, which takes the place of the usual advice until the next action. */
interface Remark {
  text: string;
  tone: "warn" | "error";
  marks?: Mark[];
}

export class TrialBoard {
  readonly #game: LiveGame;
  readonly #gameBoard: GameBoard;
  readonly #dialog = find<HTMLDialogElement>("#trial");
  readonly #save = find("#save-line");
  readonly #play = find("#play-trial-move");
  readonly #conditionals: Conditionals;
  #line: TrialLine;
  /** It exists only while the dialog is open. */
  #board: Board | undefined;
  #remark: Remark | undefined;
  #listedLines: Line[] | undefined;
  /** Actions run one after another, so that quick moves do not overtake the server's answers. */
  #queue = Promise.resolve();

  constructor(game: LiveGame, gameBoard: GameBoard) {
    this.#game = game;
    this.#gameBoard = gameBoard;
    this.#line = new TrialLine(game);
    this.#conditionals = new Conditionals(game, () => this.draw());
    this.#conditionals.refresh();
    this.#wire();
  }

  /** Follows a change of the game's position. */
  followGame(): void {
    const kept = this.#line.followGame();
    this.#conditionals.followGame();
    if (this.#board) {
      this.#remark = kept ? undefined : { text: t("planning.trial.moved_on"), tone: "warn" };
      this.#enqueue(() => this.#line.browse(this.#line.shown));
    }
  }

  draw(): void {
    this.#drawOpeners();
    setText(find('[data-note="conditionals"]'), this.#conditionals.summary);
    if (!this.#offered) {
      this.#dialog.close();
    }
    if (!this.#board) {
      return;
    }
    const { position, rules } = this.#line;
    this.#board.set({
      ...position,
      movable: rules?.verdict ? "none" : "both",
      legal: rules?.legal ?? [],
      risky: rules?.losing ?? [],
      marks: this.#remark?.marks ?? [],
    });
    this.#drawMoves();
    this.#drawActions();
    this.#drawTree();
  }

  /** Two players at one screen could not keep a trial from each other. */
  get #offered(): boolean {
    const { players, side, state } = this.#game;
    return side !== undefined && players.you !== "both" && state.status === "playing";
  }

  /** Only a turn-based game spends a place among its controls on the trial board. */
  #drawOpeners(): void {
    const { turnBased } = this.#game;
    const prominent = this.#offered && turnBased;
    find("#controls [data-opens-trial]").hidden = !prominent;
    find("#controls").classList.toggle("with-trial", prominent);
    const link = find("#trial-link");
    link.hidden = !this.#offered;
    setText(find("span", link), turnBased ? t("planning.conditionals.title") : t("planning.open"));
  }

  #wire(): void {
    for (const opener of findAll("[data-opens-trial]")) {
      opener.addEventListener("click", () => this.#open());
    }
    this.#dialog.addEventListener("close", () => {
      this.#board?.destroy();
      this.#board = undefined;
      find(".trial-frame").replaceChildren();
    });
    const step = (stride: number) => this.#act(() => this.#line.browse(this.#line.shown + stride));
    for (const button of findAll("[data-stride]")) {
      button.addEventListener("click", () => step(Number(button.dataset.stride)));
    }
    this.#dialog.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowRight") {
        step(key === "ArrowLeft" ? -1 : 1);
      }
    });
    find("#clear-trial").addEventListener("click", () => this.#act(() => this.#line.load([])));
    this.#save.addEventListener("click", () => this.#act(() => this.#saveLine()));
    this.#play.addEventListener("click", () => this.#act(() => this.#playFirstMove()));
    onPreference("notation", () => {
      this.#line = new TrialLine(this.#game);
    });
  }

  #open(): void {
    this.#gameBoard.withdrawMove();
    this.#gameBoard.cancelPremove();
    const element = html("div", { id: "trial-board" });
    find(".trial-frame").replaceChildren(element);
    // The board knows only that a move is not legal. The server's refusal says why.
    const tryMove = (move: Move) => this.#act(() => this.#tryMove(move), move);
    this.#board = createBoard(
      element,
      { fen: this.#line.position.fen, orientation: this.#gameBoard.orientation },
      { label: t("planning.trial.title"), onMove: tryMove, onRefused: tryMove },
    );
    // A live clock takes the place of the note under the title.
    find(".trial-head p").hidden = !find("#trial .clock").hidden;
    this.#dialog.showModal();
    this.#conditionals.refresh();
    this.#act(() => this.#line.browse(this.#line.shown));
  }

  /** Carries out something that the viewer has done. `byHand` is their move, if it was one. */
  #act(action: () => Promise<void>, byHand?: Move): void {
    this.#enqueue(() => {
      this.#remark = undefined;
      return action();
    }, byHand);
  }

  #enqueue(action: () => Promise<void>, byHand?: Move): void {
    this.#queue = this.#queue.then(async () => {
      const running = action();
      this.draw();
      try {
        await running;
      } catch (error) {
        const marks = byHand ? refusalMarks(error, byHand) : [];
        this.#remark = { text: refusalText(error, byHand), tone: "error", marks };
      }
      this.draw();
    });
  }

  async #tryMove(move: Move): Promise<void> {
    const placement = readPlacement(this.#line.position.fen);
    await this.#line.play(move);
    announce(describeMove(placement, move));
  }

  async #saveLine(): Promise<void> {
    if (!isAria(this.#save, "disabled") && this.#conditionals.allowed) {
      const { moves, plies } = this.#line;
      await this.#conditionals.add({ moves, texts: plies.map(({ text }) => text) });
    }
  }

  async #playFirstMove(): Promise<void> {
    const game = this.#game;
    const [first] = this.#line.plies;
    if (!first) {
      return;
    }
    const { fen, losing } = game.state;
    const meant = await confirmAction(
      t("planning.trial.play_question", { Move: first.text }),
      t("planning.confirm.play"),
      losing?.includes(first.move) ? t("table.losing.question") : "",
    );
    if (!meant || game.state.fen !== fen) {
      return;
    }
    this.#gameBoard.send(first.move);
    if (!game.turnBased) {
      this.#dialog.close(); // the answer is about to come, and no replies can be saved
    }
  }

  #drawMoves(): void {
    const { plies, shown } = this.#line;
    const list = find("#trial-moves");
    const items = plies.map(({ text, fen }, index) => {
      const mover = html("span", { class: `side-dot ${opposite(readTurn(fen))}` });
      const button = html("button", { tabindex: -1 }, mover, text);
      button.classList.toggle("undone", index >= shown);
      button.addEventListener("click", () => this.#act(() => this.#line.browse(index + 1)));
      return html("li", {}, button);
    });
    list.replaceChildren(...items);
    const current = items[shown - 1];
    current?.firstElementChild?.setAttribute("aria-current", "step");
    // scrollIntoView would move the dialog as well as the list.
    list.scrollLeft = current
      ? current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2
      : 0;
    setAria(find('[data-stride="-1"]'), "disabled", shown === 0);
    setAria(find('[data-stride="1"]'), "disabled", shown === plies.length);
  }

  #drawActions(): void {
    const { moves, plies, rules } = this.#line;
    const myTurn = this.#game.can("move");
    const complete = moves.length > 0 && moves.length % 2 === 0;
    const saved = complete && this.#conditionals.contains(moves);
    this.#save.hidden = !this.#conditionals.allowed;
    setAria(this.#save, "disabled", !complete || saved);
    this.#play.hidden = !myTurn || moves.length === 0 || this.#game.pending !== undefined;
    setText(this.#play, t("planning.trial.play", { Move: plies[0]?.text ?? "" }));

    const advice = find("#trial-advice");
    const remark = this.#remark ?? this.#warning();
    const usual = saved ? t("planning.conditionals.saved") : (rules?.verdict ?? this.#nextStep());
    setText(advice, remark?.text ?? usual);
    advice.dataset.tone = remark?.tone ?? (saved ? "good" : "plain");
  }

  /** The real board would ask before such a move, but a saved reply is played unasked. */
  #warning(): Remark | undefined {
    const { moves, rules } = this.#line;
    const last = moves.length - 1;
    const risky = !rules?.verdict && this.#line.losingAt(last).includes(moves[last] ?? "");
    return risky ? { text: t("table.losing.question"), tone: "warn" } : undefined;
  }

  #nextStep(): string {
    const { shown } = this.#line;
    const myTurn = this.#game.can("move");
    if (!this.#game.turnBased) {
      return myTurn ? t("planning.trial.your_turn") : t("planning.trial.their_turn");
    }
    if (myTurn) {
      return t("planning.conditionals.your_turn");
    }
    if (shown === 0) {
      return t("planning.conditionals.expect");
    }
    return shown % 2 === 1 ? t("planning.conditionals.reply") : t("planning.conditionals.ready");
  }

  #drawTree(): void {
    const { lines } = this.#conditionals;
    find("#saved-lines").hidden = !this.#game.turnBased;
    find("#saved-lines .muted").hidden = Boolean(lines?.length);
    if (JSON.stringify(lines) === JSON.stringify(this.#listedLines)) {
      return; // or a button would vanish under the focus or a finger
    }
    this.#listedLines = lines;
    const tree = conditionalTree(lines ?? [], {
      show: (branch) => {
        this.#act(() => this.#line.load(branch));
        this.#dialog.scrollTop = 0;
      },
      remove: (branch) => this.#act(() => this.#conditionals.remove(branch)),
    });
    find("#conditional-tree").replaceChildren(tree);
  }
}
