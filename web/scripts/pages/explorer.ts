// The explorer: a board, the line played on it, and the panel. The address holds the line.

import type { ExplorerView } from "#api";
import { readTurn, startFEN } from "../board/position.ts";
import { ExplorerPanel } from "../explorer/panel.ts";
import { Marker } from "../repertoire/marker.ts";
import { addressedSide, flipAndKeep, keepInQuery } from "../site/address.ts";
import { announce } from "../site/announce.ts";
import { setAria } from "../site/aria.ts";
import { createBoard } from "../site/board.ts";
import { find, findAll, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { playSound } from "../site/sound.ts";
import { wireArrowKeys } from "../site/stepping.ts";

const address = new URLSearchParams(location.search);
let start = address.get("fen") || startFEN;
/** The line, of which the moves after `ply` have been taken back. */
let moves = address.get("moves")?.split(",").filter(Boolean) ?? [];
let ply = moves.length;

const board = createBoard(
  find("#board"),
  { movable: "both", orientation: addressedSide() },
  { onMove },
);
const panel = new ExplorerPanel(find("#explorer"), {
  onMove: (move) => board.move(move),
  onHover: (move) => board.set({ arrows: move ? [{ move, tone: "blue" }] : [] }),
  onLoad: draw,
});
const marker = new Marker({
  onMove: (move) => board.move(move),
  onMarks: (ownersOf) => panel.markMine(ownersOf),
});

function onMove(move: string, captured: unknown): void {
  playSound(captured ? "capture" : "move");
  if (moves[ply] !== move) {
    moves = [...moves.slice(0, ply), move];
  }
  goTo(ply + 1);
}

function goTo(wanted: number): void {
  ply = Math.max(0, Math.min(wanted, moves.length));
  const played = moves.slice(0, ply);
  keepInQuery({ fen: start === startFEN ? "" : start, moves: played.join(",") });
  linkToAnalysis();
  setAria(find("#first"), "disabled", ply === 0);
  setAria(find("#previous"), "disabled", ply === 0);
  setAria(find("#next"), "disabled", ply === moves.length);
  board.set({ legal: [] });
  panel.show(start, played);
  marker.show(start, played);
}

function linkToAnalysis(): void {
  find<HTMLAnchorElement>("#analyse").href = `/analysis${location.search}`;
}

function draw(view: ExplorerView): void {
  linkToAnalysis(); // the filter may have changed
  const { fen, legal, check } = view;
  board.set({ fen, legal, check, lastMove: moves[ply - 1] ?? null });
  const line = find("#line");
  // Counted back from the end, since moves that follow a FEN may have changed whose turn it is.
  const offset = (Number(readTurn(fen) === "black") + view.line.length) % 2;
  line.replaceChildren(...view.line.map((text, index) => lineButton(text, index, offset)));
  if (ply === 0) {
    line.append(html("span", { class: "muted" }, t("explorer.begin")));
  }
  announce(view.line.at(-1) ?? "");
}

function lineButton(text: string, index: number, offset: number): HTMLElement {
  const isRed = (index + offset) % 2 === 0;
  const number = isRed && html("span", { class: "muted" }, `${(index + offset) / 2 + 1}. `);
  const button = html("button", { "aria-current": index + 1 === ply && "step" }, number, text);
  button.addEventListener("click", () => goTo(index + 1));
  return button;
}

find("#first").addEventListener("click", () => goTo(0));
find("#previous").addEventListener("click", () => goTo(ply - 1));
find("#next").addEventListener("click", () => goTo(ply + 1));
find("#flip").addEventListener("click", () => {
  flipAndKeep(board);
  linkToAnalysis();
});

wireArrowKeys((stride) => goTo(ply + stride));

for (const link of findAll("[data-moves]")) {
  link.addEventListener("click", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      start = startFEN;
      moves = link.dataset.moves?.split(",") ?? [];
      goTo(moves.length);
      find("#board").focus({ preventScroll: true });
      scrollTo({ top: 0 });
    }
  });
}

goTo(ply);
