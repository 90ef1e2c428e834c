// One try at an exercise. The server judges the moves and plays Black.

import type { ExerciseStanding } from "#api";
import type { Board, Mark } from "../board/board.ts";
import type { Move } from "../board/position.ts";
import { announce } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { moveEnds, squareName } from "../site/board-words.ts";
import { t } from "../site/i18n.ts";
import { preference } from "../site/preferences.ts";
import { refusalMarks, refusalText } from "../site/refusal.ts";
import { playSound } from "../site/sound.ts";

/** "waiting" lasts while the server judges a move. */
export type Status = "waiting" | ExerciseStanding["status"];
export type Tone = "" | "good" | "warn" | "error";

interface Listener {
  onStatus: (status: Status) => void;
  onFeedback: (text: string, tone: Tone) => void;
}

export class Attempt {
  readonly #exercise: string;
  readonly #board: Board;
  readonly #listener: Listener;
  readonly #lifetime = new AbortController();
  #moves: Move[] = [];
  #standing: ExerciseStanding | undefined;

  constructor(exercise: string, board: Board, listener: Listener) {
    this.#exercise = exercise;
    this.#board = board;
    this.#listener = listener;
    void this.#submit([]);
  }

  /** Sends a move. An illegal one comes back with its cause, which is drawn on the board. */
  play(move: Move): void {
    void this.#submit([...this.#moves, move]);
  }

  hint(): void {
    const move = this.#standing?.hint;
    if (move) {
      this.#board.set({ arrows: [{ move }] });
      this.#listener.onFeedback(t("lessons.hint-text", moveEnds(move)), "");
    }
  }

  /** Drops any answer that is still on its way. */
  abandon(): void {
    this.#lifetime.abort();
  }

  async #submit(moves: Move[]): Promise<void> {
    const signal = this.#lifetime.signal;
    this.#board.set({ movable: "none" });
    this.#listener.onStatus("waiting");
    try {
      const query = { moves, notation: preference("notation") };
      this.#standing = await get("/exercises/{id}", {
        path: { id: this.#exercise },
        query,
        signal,
      });
      this.#moves = moves;
      this.#draw([]);
      this.#report(this.#standing);
    } catch (error) {
      if (!signal.aborted) {
        this.#draw(refusalMarks(error, moves.at(-1)));
        this.#listener.onFeedback(refusalText(error, moves.at(-1)), "error");
        playSound("refused");
      }
    }
    if (!signal.aborted) {
      this.#listener.onStatus(this.#standing?.status ?? "missed");
    }
  }

  #draw(refusal: Mark[]): void {
    if (!this.#standing) {
      return;
    }
    const { status, fen, check, legal, stars, reply } = this.#standing;
    const marks: Mark[] = [...stars.map((square): Mark => ({ square, shape: "star" })), ...refusal];
    this.#board.set({
      fen,
      check,
      legal,
      marks,
      lastMove: reply ?? this.#moves.at(-1) ?? null,
      movable: status === "playing" ? "red" : "none",
      arrows: status === "missed" && reply ? [{ move: reply, tone: "red" }] : [],
    });
  }

  #report({ status, stars, reply, fewestMoves }: ExerciseStanding): void {
    const { onFeedback } = this.#listener;
    if (reply) {
      announce(t("lessons.reply", moveEnds(reply)));
    }
    if (status === "solved") {
      const roundabout = this.#moves.length > fewestMoves;
      const praise = roundabout
        ? t("lessons.shorter", { Count: fewestMoves })
        : t("lessons.solved");
      onFeedback(praise, "good");
      playSound("notice");
    } else if (status === "missed") {
      onFeedback(stars.length > 0 ? t("lessons.missed-stars") : t("lessons.missed-win"), "warn");
    } else {
      onFeedback("", "");
      if (stars.length > 0) {
        announce(t("lessons.stars", { Squares: stars.map(squareName).join(", ") }));
      }
    }
  }
}
