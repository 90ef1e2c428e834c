// The bars above and below the board: name, rating, presence and captured pieces.

import { type Color, kinds, opposite, type Placement, readPlacement } from "../board/position.ts";
import { levelOf, nameOf } from "../ladder/opponents.ts";
import { pieceIcon } from "../site/board-art.ts";
import { pieceName } from "../site/board-words.ts";
import { find, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { GameBoard } from "./game-board.ts";
import type { LiveGame, Presence } from "./live-game.ts";

export function drawPlayers(game: LiveGame, board: GameBoard, presence?: Presence): void {
  const playing = game.state.status === "playing";
  // In a turn-based game, being away is the usual state.
  const live = playing && !game.terms.clock?.days;
  const start = readPlacement(game.startFEN);
  const now = readPlacement(board.shownFEN);
  for (const side of ["red", "black"] as const) {
    const bar = find(`#player-${side}`);
    bar.dataset.place = side === board.orientation ? "below" : "above";
    bar.classList.toggle("to-move", playing && game.state.turn === side);
    const away = live && presence?.[side] === false && side !== game.side;
    replaceIfChanged(find(".identity", bar), identity(game, side, away));
    replaceIfChanged(find(".captures", bar), captures(start, now, opposite(side)));
  }
}

// Leaving equal content alone keeps the focus on a name's link.
function replaceIfChanged(element: Element, children: Element[]): void {
  const next = element.cloneNode() as Element;
  next.append(...children);
  if (!next.isEqualNode(element)) {
    element.replaceChildren(...children);
  }
}

function identity(game: LiveGame, side: Color, away: boolean): HTMLElement[] {
  const player = game.players[side];
  if (!player) {
    return [html("span", { class: "muted" }, t("table.empty_seat"))];
  }
  const member = player.id && !player.guest && !player.computer;
  const href = member ? `/players/${encodeURIComponent(player.name)}` : undefined;
  const rung = player.computer ? game.terms.rung : undefined;
  const name = html(
    href ? "a" : "span",
    { class: "name truncate", href },
    html("bdi", {}, rung ? nameOf(rung) : player.name),
  );
  // A narrow panel may cut off only what users wrote.
  name.classList.toggle("two-lines", Boolean(player.computer));
  const parts: HTMLElement[] = [name];
  if (rung) {
    // Beside a clock there is room only for the number on the face.
    const look = game.terms.clock ? "visually-hidden" : "badge";
    parts.push(html("span", { class: look }, levelOf(rung)));
  }
  if (player.rating) {
    parts.push(html("span", { class: "rating" }, String(Math.round(player.rating))));
  }
  if (player.ratingChange !== undefined) {
    const change = Math.round(player.ratingChange);
    const tone = change < 0 ? "bad" : "good";
    parts.push(html("span", { class: `badge ${tone}` }, change < 0 ? `−${-change}` : `+${change}`));
  }
  // Guests all have the same name.
  if (game.players.you === side && !member) {
    parts.push(html("span", { class: "badge" }, t("table.you")));
  }
  if (away) {
    parts.push(html("span", { class: "badge warn" }, t("table.away")));
  }
  return parts;
}

/** The pieces of one colour that have left the board since the start. */
function captures(start: Placement, now: Placement, color: Color): HTMLElement[] {
  return kinds.flatMap((kind) => {
    const count = (placement: Placement) =>
      [...placement.values()].filter((each) => each.color === color && each.kind === kind).length;
    const taken = count(start) - count(now);
    if (taken === 0) {
      return [];
    }
    const label = t("table.captured", { Piece: pieceName({ color, kind }), Number: taken });
    const attributes = { role: "img", "aria-label": label, title: label };
    return html("span", attributes, pieceIcon({ color, kind }), taken > 1 && String(taken));
  });
}
