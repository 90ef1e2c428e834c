// The tiles that look for a game with one press, and stop looking with a second.

import type { Seek, SeekRequest, TimeControl } from "#api";
import { describeTime } from "../game/words.ts";
import { setAria } from "../site/aria.ts";
import { onPress } from "../site/busy.ts";
import { find, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { defaultRules } from "../site/rule-sets.ts";
import { readStored, store } from "../site/storage.ts";
import { cancelSeek } from "./seek-list.ts";

interface Preset {
  speed: string;
  clock: TimeControl;
}

const presets: Preset[] = [
  { speed: "bullet", clock: { initial: 60, increment: 1 } },
  { speed: "blitz", clock: { initial: 180, increment: 2 } },
  { speed: "blitz", clock: { initial: 300, increment: 3 } },
  { speed: "rapid", clock: { initial: 600, increment: 5 } },
  { speed: "rapid", clock: { initial: 600, moveLimit: 60 } },
  { speed: "rapid", clock: { initial: 1200, moveLimit: 120 } },
  { speed: "classical", clock: { initial: 1800, increment: 15 } },
  { speed: "correspondence", clock: { days: 1 } },
  { speed: "correspondence", clock: { days: 3 } },
];

const ratedBox = document.querySelector<HTMLInputElement>("#quick-rated");
const rangeChoice = document.querySelector<HTMLSelectElement>("#quick-range");
const rangeKey = "quick-pairing-range";

export class QuickPairing {
  readonly #tiles = new Map<Preset, HTMLElement>();
  #mine: Seek[] = [];

  constructor(offer: (request: SeekRequest) => Promise<void>) {
    for (const preset of presets) {
      const tile = drawTile(preset);
      const toggle = () => {
        const seek = this.#seekFor(preset);
        // Whoever presses the same tile is an opponent, so the rating gives way.
        const request = {
          rated: wantsRated(),
          orUnrated: true,
          clock: preset.clock,
          ratingWithin: Number(rangeChoice?.value ?? 0),
        };
        return seek ? cancelSeek(seek.id) : offer(request);
      };
      onPress(tile, toggle);
      this.#tiles.set(preset, tile);
    }
    find("#presets").append(...this.#tiles.values());
    ratedBox?.addEventListener("change", () => this.show(this.#mine));
    rememberRange();
  }

  /** Marks the tiles for which the visitor is waiting. */
  show(mine: Seek[]): void {
    this.#mine = mine;
    for (const [preset, tile] of this.#tiles) {
      setAria(tile, "pressed", this.#seekFor(preset) !== undefined);
    }
  }

  #seekFor({ clock }: Preset): Seek | undefined {
    return this.#mine.find((seek) => {
      const usualStart = !seek.handicap && !seek.fen;
      const plain = !seek.opponent && usualStart && seek.rules === defaultRules;
      const sameClock = describeTime(seek.clock) === describeTime(clock);
      return seek.status === "open" && plain && sameClock && seek.rated === wantsRated();
    });
  }
}

function rememberRange(): void {
  if (rangeChoice) {
    rangeChoice.value = readStored(rangeKey) ?? "0";
    rangeChoice.addEventListener("change", () => store(rangeKey, rangeChoice.value));
  }
}

function wantsRated(): boolean {
  return ratedBox?.checked ?? false;
}

function drawTile({ speed, clock }: Preset): HTMLElement {
  const minutes = (clock.initial ?? 0) / 60;
  let figure = `${minutes}+${clock.increment}`;
  let caption = t(`club.speed.${speed}`);
  if (clock.days) {
    figure = t("club.lobby.day_count", { Count: clock.days });
  } else if (clock.moveLimit) {
    figure = t("table.time.minutes", { Minutes: minutes });
    caption = t("club.lobby.move_limit", { Seconds: clock.moveLimit });
  }
  return html(
    "button",
    { class: "tile", "aria-pressed": "false", title: describeTime(clock) },
    html("strong", {}, figure),
    " ",
    html("span", { class: "muted small" }, caption),
  );
}
