// The organiser's switch for mining the library for puzzles.

import type { MiningState } from "#api";
import { toastError } from "../site/announce.ts";
import { get, post } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { find } from "../site/dom.ts";
import { formatNumber, t } from "../site/i18n.ts";
import { LiveSocket } from "../site/socket.ts";

export class MiningCard {
  readonly #button = find<HTMLButtonElement>("#mining button");
  readonly #progress = find<HTMLProgressElement>("#mining progress");
  #running = false;
  #socket: LiveSocket<"/puzzles/mining/socket"> | undefined;

  constructor() {
    onPress(this.#button, async () => {
      this.#draw(await post("/puzzles/mining", { body: { running: !this.#running } }));
    });
    this.refresh();
  }

  refresh(): void {
    get("/puzzles/mining").then((state) => this.#draw(state), toastError);
  }

  #draw({ running, games, left, found }: MiningState): void {
    this.#running = running;
    this.#button.textContent = running ? t("puzzles.mining.stop") : t("puzzles.mining.start");
    this.#button.disabled = !running && left === 0;
    this.#progress.value = games / Math.max(games + left, 1);
    find("#mining-state").textContent = t("puzzles.mining.state", {
      Games: formatNumber(games),
      Total: formatNumber(games + left),
      Found: formatNumber(found),
    });
    if (running) {
      this.#socket ??= new LiveSocket("/puzzles/mining/socket", {
        onMessage: (state) => this.#draw(state),
      });
    } else {
      this.#socket?.close();
      this.#socket = undefined;
    }
  }
}
