// The clocks. They only count down from the server's last reading; the server calls the flag.

import type { Color } from "../board/position.ts";
import { announce } from "../site/announce.ts";
import { find, setText } from "../site/dom.ts";
import { language, t } from "../site/i18n.ts";
import { playSound } from "../site/sound.ts";
import type { LiveGame } from "./live-game.ts";

const second = 1000;
const minute = 60 * second;
const hour = 60 * minute;
const hoursInDay = 24;

function formatClock(milliseconds: number): string {
  const left = Math.max(milliseconds, 0);
  const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, "0");
  const seconds = twoDigits((left % minute) / second);
  if (left >= hour) {
    return `${Math.floor(left / hour)}:${twoDigits((left % hour) / minute)}:${seconds}`;
  }
  const tenths = left < 10 * second ? `.${Math.floor((left % second) / 100)}` : "";
  return `${Math.floor(left / minute)}:${seconds}${tenths}`;
}

/** Formats the time for a turn-based move: in days, then in hours, and for the last hour exactly. */
export function formatDays(milliseconds: number): string {
  if (milliseconds < hour) {
    return formatClock(milliseconds);
  }
  const hours = Math.round(milliseconds / hour);
  const [count, unit] = hours >= 2 * hoursInDay ? [hours / hoursInDay, "day"] : [hours, "hour"];
  return Math.floor(count).toLocaleString(language, { style: "unit", unit, unitDisplay: "short" });
}

export class Clocks {
  readonly #game: LiveGame;
  #timer: number | undefined;
  #warned = false;

  constructor(game: LiveGame) {
    this.#game = game;
  }

  draw(): void {
    clearTimeout(this.#timer);
    this.#drawSide("red", find("#player-red .clock"));
    this.#drawSide("black", find("#player-black .clock"));
    const { side, terms } = this.#game;
    if (side && terms.clock?.initial) {
      // The trial board covers the page, while the player's time may be running.
      this.#drawSide(side, find("#trial .clock"));
    }
    if (this.#game.state.clocks?.deadline !== undefined) {
      this.#timer = setTimeout(() => this.draw(), terms.clock?.days ? second : 100);
    }
  }

  #drawSide(side: Color, element: HTMLElement): void {
    const { state, terms, receivedAt } = this.#game;
    element.hidden = !state.clocks || Boolean(terms.realBoard);
    if (!state.clocks) {
      return;
    }
    const elapsed = performance.now() - receivedAt;
    const running = state.clocks.running === side;
    const left = state.clocks[side] - (running ? elapsed : 0);
    const paused = state.holidays?.[side] !== undefined;
    const deadline = side === state.turn && !paused ? state.clocks.deadline : undefined;
    const forMove = deadline === undefined ? undefined : deadline - elapsed;
    // The limit on one move, or on the first, shows only when it comes before the clock's own end.
    const limited = forMove !== undefined && (!running || forMove < left - second);
    const low = !paused && (limited ? forMove : left) < this.#lowTime();

    // Where a missed first move loses the game, its time is the one to watch.
    const forfeiting = limited && !running && terms.permissions.noShow === "forfeit";
    const shown = forfeiting ? forMove : left;
    setText(find(".time", element), terms.clock?.days ? formatDays(shown) : formatClock(shown));
    const limit = limited ? t("table.time.this_move", { Time: formatClock(forMove) }) : "";
    const caption = forfeiting ? t("table.time.first_move") : limit;
    setText(find(".limit", element), paused ? t("holiday.badge") : caption);
    element.classList.toggle("paused", paused);
    element.classList.toggle("running", running || forfeiting);
    element.classList.toggle("low", low);
    if (forMove !== undefined && side === this.#game.side) {
      this.#warn(low);
    }
  }

  #lowTime(): number {
    const { days, initial = 0, moveLimit } = this.#game.terms.clock ?? {};
    if (days) {
      // As in game/low_time.go, so that the clock turns red when the warning comes.
      return Math.min(days / 4, 1) * hoursInDay * hour;
    }
    const shortest = Math.min(initial / 8, moveLimit ? moveLimit / 3 : initial);
    return Math.min(shortest * second, 30 * second);
  }

  #warn(low: boolean): void {
    if (low && !this.#warned) {
      playSound("low-time");
      announce(t("table.time.low"));
    }
    this.#warned = low;
  }
}
