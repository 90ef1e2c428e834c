// The engine's lines. It searches only while it is switched on and the page is in view.

import type { AnalysisMove, EngineLine, Problem } from "#api";
import { errorText } from "../site/announce.ts";
import { ensureSession } from "../site/api.ts";
import { find, html, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import type { ServerMessage } from "../site/routes.ts";
import { LiveSocket } from "../site/socket.ts";
import { readStored, store } from "../site/storage.ts";
import { chosenEngine, wireEngineChoice } from "./engine-choice.ts";
import { showChance } from "./eval-bar.ts";
import type { Study } from "./study.ts";
import type { StudyBoard } from "./study-board.ts";
import { lineButtons, scoreBadge } from "./words.ts";

const socketRoute = "/analysis/socket";

const chanceOfResult: Record<string, number> = { "1-0": 1, "0-1": 0, "1/2-1/2": 0.5 };

/** Stepping quickly through a game should not start a search at every move. */
const settleMilliseconds = 80;

/** The status of a problem that is an external engine's own fault. */
const engineFailed = 502;

export class EnginePanel {
  readonly #study: Study;
  readonly #board: StudyBoard;
  readonly #panel = find("#engine");
  readonly #switch = find<HTMLInputElement>("#engine-switch");
  readonly #count = find<HTMLSelectElement>("#engine-count");
  #socket: LiveSocket<typeof socketRoute> | undefined;
  #request = 0;
  #timer: number | undefined;
  #depth = 0;
  #lines: EngineLine[] = [];
  #pressed = false;
  /** Says that the engine was restarted in this position, which is done unasked only once. */
  #restartNote = "";

  constructor(study: Study, board: StudyBoard) {
    this.#study = study;
    this.#board = board;
    this.#switch.checked = readStored("analysis.engine") === "true";
    this.#count.value = readStored("analysis.lines") ?? "3";
    this.#switch.addEventListener("change", () => this.#settingsChanged());
    this.#count.addEventListener("change", () => this.#settingsChanged());
    find("#engine-deeper").addEventListener("click", () => this.#ask(true));
    find("#engine-again").addEventListener("click", () => this.#restart());
    wireEngineChoice(() => this.#restart());
    document.addEventListener("visibilitychange", () => this.#connect());
    onPreference("notation", () => this.#socket?.reconnect());
    study.on(["place"], () => this.#restart());
    study.on(["position"], () => this.#drawBar());
    this.#holdStillWhilePressed();
    void this.#connect();
  }

  toggle(): void {
    this.#switch.click();
  }

  playBest(): void {
    const best = this.#lines[0]?.moves[0];
    if (best) {
      this.#study.addLine([best]);
    }
  }

  #settingsChanged(): void {
    store("analysis.engine", String(this.#switch.checked));
    store("analysis.lines", this.#count.value);
    this.#restart();
    void this.#connect();
  }

  async #connect(): Promise<void> {
    try {
      if (this.#switch.checked) {
        await ensureSession();
      }
    } catch (error) {
      this.#setState("refused", errorText(error));
      return;
    }
    if (!this.#switch.checked || document.hidden) {
      this.#socket?.close();
      this.#socket = undefined;
      return;
    }
    this.#socket ??= new LiveSocket(socketRoute, {
      onMessage: (reply) => this.#receive(reply),
      onConnection: (connected) => {
        return connected ? this.#ask() : this.#setState("refused", t("site.unreachable"));
      },
    });
  }

  #restart(): void {
    this.#request++;
    this.#restartNote = "";
    this.#depth = 0;
    this.#lines = [];
    this.#setState(this.#switch.checked ? "thinking" : "off");
    this.#drawLines();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), settleMilliseconds);
  }

  #ask(deeper = false): void {
    const line = this.#study.tree.lineTo(this.#study.current);
    const lines = Number(this.#count.value);
    const request = { id: ++this.#request, ...line, lines, deeper, engine: chosenEngine() };
    if (this.#socket?.send({ type: "analyse", ...request })) {
      this.#setState("thinking");
    }
  }

  #receive(reply: ServerMessage<typeof socketRoute>): void {
    if (reply.id !== this.#request) {
      return;
    }
    if (reply.type === "done") {
      this.#setState(this.#lines.length > 0 ? "done" : "over");
    } else if (reply.type === "problem") {
      this.#lines = [];
      this.#depth = 0;
      this.#refused(reply.problem);
    } else if ((reply.depth ?? 0) >= this.#depth) {
      this.#depth = reply.depth ?? 0;
      this.#lines = reply.lines ?? [];
      this.#setState("thinking");
    }
    this.#drawLines();
  }

  #refused(problem: Problem | undefined): void {
    const failed = problem?.status === engineFailed;
    if (failed && this.#restartNote === "") {
      this.#restartNote = t("engines.remedy.restarted", { Fault: problem.detail });
      this.#ask();
      return;
    }
    this.#setState("refused", problem?.detail);
    find("#engine-again").hidden = !failed;
  }

  #setState(
    state: "off" | "thinking" | "done" | "over" | "refused",
    problem = this.#restartNote,
  ): void {
    this.#panel.dataset.state = state;
    const depth = this.#depth > 0 ? t("analysis.engine.depth", { Depth: this.#depth }) : "";
    setText(find("#engine-depth"), depth);
    setText(find("#engine-problem"), problem);
    find("#engine-deeper").hidden = state !== "done";
    find("#engine-again").hidden = true;
  }

  #drawLines(): void {
    this.#board.suggest(this.#lines.flatMap(({ moves }) => moves[0]?.move ?? []));
    this.#drawBar();
    if (this.#pressed) {
      return;
    }
    const list = find("#engine-lines");
    const focused = [...list.children].findIndex((row) => row.contains(document.activeElement));
    const from = this.#study.current;
    const addLine = (line: AnalysisMove[]) =>
      from === this.#study.current && this.#study.addLine(line);
    const rows = this.#lines.map(({ score, moves }) => {
      const buttons = lineButtons(moves, addLine);
      return html("li", {}, scoreBadge(score), html("div", { class: "truncate" }, ...buttons));
    });
    list.style.setProperty("--lines", this.#count.value);
    list.replaceChildren(...rows);
    rows[focused]?.querySelector("button")?.focus({ preventScroll: true });
  }

  #drawBar(): void {
    const decided = chanceOfResult[this.#study.current.position?.result ?? ""];
    showChance(decided ?? this.#lines[0]?.score.chance);
  }

  // A button that is replaced between press and release gets no click.
  #holdStillWhilePressed(): void {
    find("#engine-lines").addEventListener("pointerdown", () => {
      this.#pressed = true;
    });
    for (const type of ["click", "pointercancel", "contextmenu"]) {
      document.addEventListener(type, () => {
        if (this.#pressed) {
          this.#pressed = false;
          this.#drawLines();
        }
      });
    }
  }
}
