// Going through the game: the move list, the board, and what the engine says of each move.

import type { AnalysisMove, Review, ReviewMove } from "#api";
import { showChance } from "../analysis/eval-bar.ts";
import { moveRow } from "../analysis/tree-view.ts";
import { fullMoveOf, isRedMove, lineButtons, numbered, scoreBadge } from "../analysis/words.ts";
import type { Arrow, Board } from "../board/board.ts";
import { find, html } from "../site/dom.ts";
import { formatPercent, t } from "../site/i18n.ts";
import { enableSteps, markCurrent, type Step } from "../site/stepping.ts";
import { faultsOf } from "./faults.ts";
import { grades, signOfGrade } from "./grades.ts";
import { Graph } from "./graph.ts";

/** A line of the engine's that is on the board in place of the game's move. */
interface EngineVariation {
  line: "best" | "refutation";
  length: number;
}

export class Walkthrough {
  ply = 0;
  readonly #board: Board;
  readonly #graph = new Graph((ply) => this.go(ply));
  readonly #list = find("#moves");
  #review: Review | undefined;
  #variation: EngineVariation | undefined;

  constructor(board: Board) {
    this.#board = board;
    this.#list.addEventListener("click", (event) => {
      const ply = (event.target as HTMLElement).dataset.ply;
      if (ply) {
        this.go(Number(ply));
      }
    });
  }

  show(review: Review): void {
    this.#review = review;
    this.#graph.draw(review);
    this.#list.replaceChildren(...moveRows(review.moves));
    this.draw();
  }

  go(ply: number): void {
    this.ply = Math.min(Math.max(ply, 0), this.#review?.moves.length ?? 0);
    this.#variation = undefined;
    this.draw();
  }

  step(step: Step): void {
    const stride = step === "next" ? 1 : -1;
    if (step === "first" || step === "last") {
      this.go(step === "first" ? 0 : Number.POSITIVE_INFINITY);
    } else if (this.#variation) {
      this.#showVariation(this.#variation.line, this.#variation.length + stride);
    } else {
      this.go(this.ply + stride);
    }
  }

  draw(): void {
    const review = this.#review;
    if (!review) {
      return;
    }
    const move = review.moves[this.ply - 1];
    const variation = this.#variation;
    const shown: AnalysisMove | undefined = variation
      ? move?.[variation.line]?.[variation.length - 1]
      : move;
    const better = move?.grade && !variation ? move.best?.[0] : undefined;
    const arrows: Arrow[] =
      better && move ? [{ move: move.move, tone: "red", faint: true }, better] : [];
    const fen = shown?.fen ?? review.fen;
    const [lastMove, check] = [shown?.move ?? null, shown?.check ?? false];
    this.#board.set({ fen, lastMove, check, movable: "none", arrows, marks: [] });

    const score = variation?.line === "best" ? move?.bestScore : (move ?? review).score;
    showChance(score?.chance);
    this.#graph.point(this.ply);
    markCurrent(this.#list, this.#list.querySelector<HTMLElement>(`[data-ply="${this.ply}"]`));
    enableSteps(this.ply > 0, this.ply < review.moves.length || variation !== undefined);
    this.#drawVerdict(review, move);
    const query = { review: review.id, ply: String(this.ply), side: this.#board.orientation };
    find<HTMLAnchorElement>("#analyse").href = `/analysis?${new URLSearchParams(query)}`;
  }

  #showVariation(line: EngineVariation["line"], length: number): void {
    const whole = this.#review?.moves[this.ply - 1]?.[line]?.length ?? 0;
    this.#variation = length > 0 ? { line, length: Math.min(length, whole) } : undefined;
    this.draw();
  }

  #drawVerdict(review: Review, move: ReviewMove | undefined): void {
    const faulty = faultsOf(review, grades).length > 0;
    find("#next-fault").hidden = !faulty;
    const parts: HTMLElement[] = [];
    if (move) {
      parts.push(headline(move), ...explanation(move));
    } else {
      const flawless =
        review.status === "done" && !faulty && !review.moves.some((each) => each.withheld);
      parts.push(html("p", { class: "muted" }, t(flawless ? "review.flawless" : "review.advice")));
    }
    if (move?.grade) {
      parts.push(this.#line(move, "best", t("review.better")));
      parts.push(this.#line(move, "refutation", t("review.refutation")));
    }
    // A live region would read it all out again at each step of the progress.
    const verdict = find("#verdict");
    const fresh = html("div", { class: "stack" }, ...parts);
    if (!verdict.firstChild?.isEqualNode(fresh)) {
      verdict.replaceChildren(fresh);
    }
  }

  #line(move: ReviewMove, line: EngineVariation["line"], caption: string): HTMLElement {
    const buttons = lineButtons(move[line] ?? [], ({ length }) =>
      this.#showVariation(line, length),
    );
    if (this.#variation?.line === line) {
      buttons[this.#variation.length - 1]?.setAttribute("aria-current", "step");
    }
    return html("p", { class: `line ${line}` }, html("strong", {}, caption), ...buttons);
  }
}

function headline(move: ReviewMove): HTMLElement {
  const { grade, score } = move;
  return html(
    "p",
    { class: "headline" },
    html("strong", {}, numbered(move)),
    grade && html("span", { class: `grade ${grade}` }, t(`review.grade.${grade}`)),
    score && scoreBadge(score),
  );
}

function explanation(move: ReviewMove): HTMLElement[] {
  const { score, bestScore, grade, reason, best: [best] = [] } = move;
  if (move.withheld) {
    return [html("p", { class: "muted" }, move.withheld)];
  }
  if (!score || !bestScore || !best) {
    return [];
  }
  if (score.kind === "tablebase" && bestScore.kind === "tablebase") {
    const id = best.move === move.move ? "tables.review.best" : "tables.review.sound";
    const kept = t(id, { Move: best.text });
    return [grade ? html("p", {}, reason) : html("p", { class: "muted" }, kept)];
  }
  if (!grade) {
    const text = t(best.move === move.move ? "review.best" : "review.sound", { Move: best.text });
    return [html("p", { class: "muted" }, text)];
  }
  const ownShare = (chance: number) => formatPercent(isRedMove(move) ? chance : 1 - chance);
  const chances = { Before: ownShare(bestScore.chance), After: ownShare(score.chance) };
  const loss = html("span", { class: "muted" }, t("review.chances", chances));
  return [html("p", {}, reason && `${reason} `, loss)];
}

function moveRows(moves: ReviewMove[]): HTMLElement[] {
  const rows: HTMLElement[] = [];
  for (const [at, move] of moves.entries()) {
    if (at === 0 || isRedMove(move)) {
      rows.push(moveRow(fullMoveOf(move), isRedMove(move)));
    }
    const text = move.text + (move.grade ? signOfGrade[move.grade] : "");
    rows
      .at(-1)
      ?.append(html("button", { class: move.grade, "data-ply": at + 1, tabindex: -1 }, text));
  }
  return rows;
}
