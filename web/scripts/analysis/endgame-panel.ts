// Every move's result from the endgame tables. The panel is absent unless a table has the position.

import type { AnalysisEndgame, EndgameMove } from "#api";
import { errorText } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { sideName } from "../site/board-words.ts";
import { coalesce } from "../site/coalesce.ts";
import { find, html, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onPreference } from "../site/preferences.ts";
import { readStored, store } from "../site/storage.ts";
import { followTable, waitText } from "../tables/progress.ts";
import type { Study } from "./study.ts";
import type { StudyBoard } from "./study-board.ts";
import type { MoveNode } from "./tree.ts";
import { isRedMove } from "./words.ts";

/** No table holds more chariots, cannons, horses and soldiers, so the server need not be asked. */
const maxAttackers = 4;

const results = ["win", "draw", "loss"] as const;
const caveatSigns = { "move-limit": "*", "chase-rule": "†" };

export class EndgamePanel {
  readonly #study: Study;
  readonly #board: StudyBoard;
  readonly #panel = find<HTMLDetailsElement>("#endgame");
  readonly #body = find("#endgame-moves");
  #stopWaiting: (() => void) | undefined;

  constructor(study: Study, board: StudyBoard) {
    this.#study = study;
    this.#board = board;
    this.#panel.open = readStored("analysis.endgame") !== "closed";
    this.#panel.addEventListener("toggle", () => {
      store("analysis.endgame", this.#panel.open ? "open" : "closed");
    });
    const refresh = coalesce(() => this.#ask());
    study.on(["place"], () => {
      this.#panel.setAttribute("aria-busy", "true");
      refresh();
    });
    onPreference("notation", refresh);
    addEventListener("online", refresh);
  }

  async #ask(): Promise<void> {
    const node = this.#study.current;
    this.#stopWaiting?.();
    if (!mayHaveTable(node.fen)) {
      this.#show("", []);
      return;
    }
    try {
      const ending = await post("/analysis/endgame", { body: this.#study.tree.lineTo(node) });
      if (node === this.#study.current) {
        this.#draw(ending, node);
      }
    } catch (error) {
      this.#say(errorText(error));
    }
  }

  #draw(ending: AnalysisEndgame, node: MoveNode): void {
    const [best] = ending.moves;
    if (best) {
      // What qualifies the position's own result comes first, where no scrolling hides it.
      const above = notesFor([best]);
      const below = notesFor(ending.moves).filter((name) => !above.includes(name));
      const groups = this.#groups(ending.moves, node);
      this.#show(headline(best), [...above.map(note), ...groups, ...below.map(note)]);
    } else if (ending.state === "building" || ending.state === "failed") {
      this.#say(waitText(ending));
    } else {
      this.#show("", []);
    }
    if (ending.state === "building") {
      this.#stopWaiting = followTable(ending.class, (status) => {
        if (status.state !== "building") {
          this.#study.go(this.#study.current); // so that the engine looks again too
        } else {
          this.#say(waitText(status));
        }
      });
    }
  }

  #say(text: string): void {
    this.#show("", [html("p", { class: "muted" }, text)]);
  }

  #show(result: string, parts: HTMLElement[]): void {
    const hadFocus = this.#body.contains(document.activeElement);
    this.#panel.hidden = parts.length === 0;
    this.#panel.removeAttribute("aria-busy");
    this.#panel.classList.toggle("listing", result !== "");
    setText(find("#endgame-result"), result);
    this.#body.replaceChildren(...parts);
    this.#panel.scrollTop = 0;
    if (hadFocus) {
      this.#body.querySelector("button")?.focus({ preventScroll: true });
    }
  }

  #groups(moves: EndgameMove[], from: MoveNode): HTMLElement[] {
    return results.flatMap((result) => {
      const rows = moves
        .filter((move) => move.result === result)
        .map((move) => html("li", {}, this.#button(move, from)));
      const title = t(`tables.board.group.${result}`);
      const list = html("ul", { class: result, "aria-label": title }, ...rows);
      return rows.length > 0 ? [html("p", { class: "endgame-group" }, title), list] : [];
    });
  }

  #button(move: EndgameMove, from: MoveNode): HTMLElement {
    const button = html("button", {}, move.text, " ", html("span", {}, distance(move)));
    button.addEventListener("click", () => {
      if (from === this.#study.current) {
        this.#study.addLine([move]);
      }
    });
    button.addEventListener("pointerenter", ({ pointerType }) => {
      if (pointerType === "mouse" && from === this.#study.current) {
        this.#board.pointAt(move.move);
      }
    });
    button.addEventListener("pointerleave", () => this.#board.pointAt(undefined));
    return button;
  }
}

function mayHaveTable(fen: string): boolean {
  const attackers = fen.split(" ")[0]?.match(/[rcnp]/gi)?.length ?? 0;
  return attackers > 0 && attackers <= maxAttackers;
}

function movesToMate({ plies = 0 }: EndgameMove): number {
  return Math.ceil(plies / 2);
}

function sign({ caveat }: EndgameMove): string {
  return caveat ? caveatSigns[caveat] : "";
}

function headline(best: EndgameMove): string {
  if (best.result === "draw") {
    return t("rules.result.draw") + sign(best);
  }
  const redWins = isRedMove(best) === (best.result === "win");
  const values = { Side: sideName(redWins ? "red" : "black"), Moves: movesToMate(best) };
  return t(best.byRule ? "tables.board.rule_win" : "tables.board.mate", values) + sign(best);
}

function distance(move: EndgameMove): string {
  if (move.result === "draw") {
    return sign(move);
  }
  const id = move.byRule ? "tables.board.by_rule" : "tables.board.distance";
  return t(id, { Moves: movesToMate(move) }) + sign(move);
}

function notesFor(moves: EndgameMove[]): string[] {
  const needed = new Set<unknown>(moves.flatMap((move) => [move.byRule && "by-rule", move.caveat]));
  return ["by-rule", "move-limit", "chase-rule"].filter((name) => needed.has(name));
}

function note(name: string): HTMLElement {
  return html("p", { class: "muted small" }, t(`tables.board.note.${name}`));
}
