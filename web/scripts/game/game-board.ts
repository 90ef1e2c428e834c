// Joins the board to a live game: what it shows, and what becomes of moves made on it.

import type { Arrow, Board, Mark } from "../board/board.ts";
import {
  type Color,
  fenAfter,
  type Move,
  origin,
  type Piece,
  readPlacement,
  type Square,
  target,
} from "../board/position.ts";
import { addressedSide, flipAndKeep } from "../site/address.ts";
import { announce, toast } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { createBoard } from "../site/board.ts";
import { describeMove, moveName, pieceName } from "../site/board-words.ts";
import { confirmAction } from "../site/dialog.ts";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { nameMarks, refusalMarks, refusalText } from "../site/refusal.ts";
import { playSound } from "../site/sound.ts";
import { wantsConfirmation } from "./confirmation.ts";
import type { Change, LiveGame } from "./live-game.ts";

/** A hint or the reason for a refusal. It lasts until the next piece is picked up or moved. */
export interface Remark {
  text: string;
  refusal: boolean;
  arrows: Arrow[];
  marks: Mark[];
}

export class GameBoard {
  remark: Remark | undefined;

  readonly #game: LiveGame;
  readonly #board: Board;
  readonly #redraw: () => void;
  /** The earlier ply being looked at, if any. */
  #browsed: number | undefined;
  /** A move that is shown while the player is asked whether they mean it. */
  #unconfirmed: Move | undefined;

  constructor(game: LiveGame, redraw: () => void) {
    this.#game = game;
    this.#redraw = redraw;
    this.#board = createBoard(
      find("#board"),
      { fen: game.state.fen },
      {
        onMove: (move, captured) => void this.#moved(move, captured),
        onRefused: (move) => void this.#explain(move),
        onSelect: (square) => this.#selected(square),
        onPress: (square) => this.#pressed(square),
      },
    );
    this.#faceViewer();
  }

  /** How many plies lead to the position on the board. */
  get shownPly(): number {
    return this.#browsed ?? this.#game.plies.length;
  }

  get shownFEN(): string {
    return this.#fenAt(this.shownPly);
  }

  get orientation(): Color {
    return this.#board.orientation;
  }

  /** A move is shown, and waits for `confirmMove` or `withdrawMove`. */
  get asking(): boolean {
    return this.#unconfirmed !== undefined;
  }

  confirmMove(): void {
    if (this.#unconfirmed) {
      this.send(this.#unconfirmed);
    }
  }

  withdrawMove(): void {
    if (this.#unconfirmed) {
      this.#unconfirmed = undefined;
      this.#redraw();
    }
  }

  /** Plays a legal move that its player is known to mean. */
  send(move: Move): void {
    this.#unconfirmed = undefined;
    if (this.#game.can("move") && !this.#game.pending) {
      this.#game.play(move);
    }
    this.#redraw();
  }

  flip(): void {
    flipAndKeep(this.#board);
    this.#redraw();
  }

  /** Shows the position after so many plies. */
  browse(ply: number): void {
    const from = this.shownPly;
    this.#browsed = ply < this.#game.plies.length ? Math.max(ply, 0) : undefined;
    this.#unconfirmed = undefined;
    this.remark = undefined;
    this.#redraw();
    if (this.shownPly === from + 1) {
      this.#sound(this.shownPly);
    }
    if (this.shownPly !== from) {
      announce(this.#describe(this.shownPly));
    }
  }

  /** Follows a change of position. The viewer's own move has been heard already. */
  advance({ ownMove, takenBack, unseenPlies }: Change): void {
    const { plies, side } = this.#game;
    if (side || this.shownPly >= plies.length) {
      this.#browsed = undefined;
    }
    const dropped = { text: t("planning.confirm.dropped"), refusal: true, arrows: [], marks: [] };
    this.remark = this.#unconfirmed ? dropped : undefined;
    this.#unconfirmed = undefined;
    // A premove is an answer to one reply in the position that its player saw.
    if (takenBack || unseenPlies > 1) {
      this.cancelPremove();
    }
    if (takenBack) {
      toast(this.#game.terms.realBoard ? t("sheet.corrected") : t("table.taken_back"));
      return;
    }
    if (!ownMove || plies.at(-1)?.check) {
      this.#sound(plies.length);
    }
    announce(this.#describe(plies.length));
  }

  playPremove(): void {
    if (this.#game.can("move") && !this.#game.pending) {
      this.#board.playPremove();
    }
  }

  cancelPremove(): void {
    this.#board.cancel();
  }

  /** Plays a move in any notation, or shows why not. Resolves to whether it was accepted. */
  async type(text: string): Promise<boolean> {
    const game = this.#game;
    this.withdrawMove();
    this.#returnToPlay();
    try {
      let move = game.state.legal.find((legal) => moveName(legal) === text);
      // The server plays whatever it is sent, so a move that may need a question is first only read.
      if (!move && game.can("move") && (game.state.losing || wantsConfirmation(game))) {
        move = await game.readMove(text);
      }
      if (move && game.can("move") && !game.pending && game.state.legal.includes(move)) {
        this.#board.move(move);
      } else {
        await game.tryMove(text, true);
      }
      return true;
    } catch (error) {
      this.refuse(error);
      return false;
    }
  }

  /** Shows why a move was refused. `byHand` is the move, if it was made on the board. */
  refuse(error: unknown, byHand?: Move): void {
    const marks = refusalMarks(error, byHand);
    this.remark = { text: refusalText(error, byHand), refusal: true, arrows: [], marks };
    playSound("refused");
    this.#redraw();
  }

  async hint(): Promise<void> {
    const { fen, ply } = this.#game.state;
    const hint = await post("/games/{id}/hint", { path: this.#game.path });
    if (hint.ply !== ply || fen !== this.#game.state.fen || this.#game.pending) {
      return;
    }
    this.#browsed = undefined;
    this.#unconfirmed = undefined;
    const placement = readPlacement(this.shownFEN);
    const piece = placement.get(origin(hint.move));
    this.remark = {
      text: t("table.hint_is", { Piece: piece ? pieceName(piece) : "", Move: hint.text }),
      refusal: false,
      arrows: [{ move: hint.move, tone: "blue" }],
      marks: [],
    };
    this.#redraw();
    announce(describeMove(placement, hint.move));
  }

  draw(): void {
    const { state, plies, pending, players } = this.#game;
    const last = plies[this.shownPly - 1];
    if (state.status !== "playing") {
      this.#unconfirmed = undefined;
    }
    const unsettled = pending?.move ?? this.#unconfirmed;
    const playing = state.status === "playing" && this.#browsed === undefined;
    const you = (playing && players.you) || "none";
    const common = {
      arrows: this.remark?.arrows ?? [],
      marks: this.remark?.marks ?? [],
      premoves: (you === "red" || you === "black") && !wantsConfirmation(this.#game),
    };

    if (this.#browsed !== undefined) {
      const position = { fen: this.shownFEN, lastMove: last?.move ?? null, check: !!last?.check };
      this.#board.set({ ...common, ...position, movable: "none" });
    } else if (unsettled) {
      // At one screen the other side must wait for its legal moves.
      const movable = you === "both" ? "none" : you;
      this.#board.set({
        ...common,
        fen: fenAfter(state.fen, unsettled),
        lastMove: unsettled,
        movable,
      });
    } else {
      this.#board.set({
        ...common,
        marks: [...this.#standingMarks(), ...this.#warningMarks(), ...common.marks],
        fen: state.fen,
        lastMove: last?.move ?? null,
        check: state.check,
        movable: you,
        legal: this.#game.can("move") ? state.legal : [],
        risky: state.losing ?? [],
      });
    }
  }

  #faceViewer(): void {
    const { you, red } = this.#game.players;
    const invitedAsBlack = this.#game.can("join") && red !== undefined;
    this.#board.set({ orientation: addressedSide(invitedAsBlack ? "black" : you) });
  }

  /** The pieces that a verdict names, or else the viewer's pieces under threat. */
  #standingMarks(): Mark[] {
    const { state, side } = this.#game;
    if (state.ending) {
      const { attackers = [], victim } = state.ending;
      const marks = attackers.map((square): Mark => ({ square, shape: "ring", tone: "red" }));
      // A general in check glows already.
      if (victim && !state.check) {
        marks.push({ square: victim, shape: "ring", tone: "gold" });
      }
      return [...marks, ...nameMarks(state.ending.text)];
    }
    const placement = readPlacement(state.fen);
    return (state.threats ?? [])
      .filter(({ victim }) => !side || placement.get(victim)?.color === side)
      .sort((a, b) => Number(b.protected) - Number(a.protected))
      .map((threat) => ({
        square: threat.victim,
        shape: "alert",
        tone: threat.protected ? "blue" : "red",
      }));
  }

  #warningMarks(): Mark[] {
    const { warning } = this.#game.state;
    const marks = nameMarks(warning?.text ?? "");
    if (warning?.reason === "perpetual-chase" && warning.victim) {
      marks.unshift({ square: warning.victim, shape: "ring", tone: "gold" });
    }
    return marks;
  }

  async #moved(move: Move, captured: Piece | undefined): Promise<void> {
    const game = this.#game;
    playSound(captured ? "capture" : "move");
    this.remark = undefined;
    const mayLose = game.state.losing?.includes(move);
    if (!mayLose && !wantsConfirmation(game)) {
      this.send(move);
      return;
    }
    this.#unconfirmed = move;
    if (!mayLose) {
      this.#redraw();
      announce(t("planning.confirm.question"));
    } else if (await confirmAction(t("table.losing.question"), t("table.losing.play"))) {
      this.confirmMove();
    } else {
      this.withdrawMove();
    }
  }

  /** A press takes an unconfirmed move back, unless it is the second half of a double tap. */
  #pressed(square: Square): boolean {
    if (this.#unconfirmed && square === target(this.#unconfirmed)) {
      return true;
    }
    this.withdrawMove();
    return this.#returnToPlay();
  }

  /** The board knows only that the move is not legal. The server's refusal says why. */
  async #explain(move: Move): Promise<void> {
    await this.#game.tryMove(move).catch((error) => this.refuse(error, move));
  }

  #selected(square: Square | null): void {
    // A hint stays while its own piece is picked up.
    const hinted = this.remark?.arrows.some((arrow) => origin(arrow.move) === square);
    if (square && this.remark && !hinted) {
      this.remark = undefined;
      this.#redraw();
    }
  }

  /** A player who touches an earlier position is brought back to the present one. */
  #returnToPlay(): boolean {
    const away = this.#browsed !== undefined && this.#game.can("move");
    if (away) {
      this.browse(Number.POSITIVE_INFINITY);
    }
    return away;
  }

  #fenAt(ply: number): string {
    return this.#game.plies[ply - 1]?.fen ?? this.#game.startFEN;
  }

  #sound(ply: number): void {
    const { captured, check } = this.#game.plies[ply - 1] ?? {};
    if (check) {
      playSound("check");
    } else {
      playSound(captured ? "capture" : "move");
    }
  }

  #describe(ply: number): string {
    const played = this.#game.plies[ply - 1];
    if (!played) {
      return t("table.start_position");
    }
    const words = describeMove(readPlacement(this.#fenAt(ply - 1)), played.move);
    return played.check ? `${words} ${t("table.check")}` : words;
  }
}
