// The verdicts side by side, above a row for each move of the repetition.

import type { AnalysisMove, ArbiterAnswer, ArbiterMove, ArbiterRuling } from "#api";
import { isRedMove, numbered } from "../analysis/words.ts";
import { announce } from "../site/announce.ts";
import { setAria, setCurrentStep } from "../site/aria.ts";
import { find, findAll, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { Hearing } from "./hearing.ts";

export class RulingsTable {
  readonly #hearing: Hearing;
  readonly #table = find("#rulings");
  /** Goes under the row of the shown move. */
  readonly #threatRow = html("tr", { class: "threat" });
  #drawn: ArbiterAnswer | undefined;
  #explained: ArbiterMove | undefined;

  constructor(hearing: Hearing) {
    this.#hearing = hearing;
  }

  draw(answer: ArbiterAnswer): void {
    if (answer !== this.#drawn) {
      this.#drawn = answer;
      this.#build(answer);
    }
    this.#markPlace(answer);
  }

  #build({ rulings, moves }: ArbiterAnswer): void {
    const corner = html("td", {});
    const head = html("thead", {}, html("tr", {}, corner, ...rulings.map(verdictCell)));
    const body = html("tbody", {});
    // A second lap would only say the same again, so each row stands for its move's last turn.
    const rows = new Map<string, HTMLElement>();
    for (const [index, { ply }] of (rulings[0]?.cycle ?? []).entries()) {
      const move = moves[ply - 1] as AnalysisMove;
      const cells = rulings.map(({ rules, cycle }) => this.#classCell(rules, cycle[index]));
      const key = sameMoveKey(move);
      rows.delete(key);
      rows.set(key, html("tr", { "data-key": key }, moveCell(move), ...cells));
    }
    body.append(...rows.values());
    this.#table.replaceChildren(head, body);

    const reasons = rulings.flatMap(({ rules, text }) => [
      html("dt", {}, t(`arbiter.rules.${rules}`)),
      html("dd", {}, text),
    ]);
    find("#reasons").replaceChildren(...reasons);
    this.#table.hidden = rulings.length === 0;
    find("#reasons").hidden = rulings.length === 0;
    for (const ruling of rulings) {
      announce(`${t(`arbiter.rules.${ruling.rules}`)}: ${outcome(ruling)}`);
    }
  }

  #classCell(rules: string, move: ArbiterMove | undefined): HTMLElement {
    if (!move) {
      return html("td", {});
    }
    const sign = t(`arbiter.sign.${move.class}`);
    const button = html(
      "button",
      { class: "move-class", "data-class": move.class, "data-rules": rules },
      html("span", { class: "sign", "aria-hidden": "true" }, sign),
      t(`arbiter.class.${move.class}`),
    );
    button.addEventListener("click", () => {
      this.#hearing.go({ rules, ply: move.ply });
      announce(move.text);
    });
    return html("td", {}, button);
  }

  #markPlace({ moves }: ArbiterAnswer): void {
    const { place, classed } = this.#hearing;
    const move = moves[place.ply - 1];
    const key = classed && move && sameMoveKey(move);
    const row = findAll("tbody tr", this.#table).find((each) => key && each.dataset.key === key);
    for (const button of findAll("[data-rules]", this.#table)) {
      const shown = button.dataset.rules === place.rules && button.closest("tr") === row;
      setAria(button, "pressed", shown);
    }
    if (classed !== this.#explained) {
      this.#explained = classed;
      this.#threatRow.remove();
      if (classed) {
        this.#threatRow.replaceChildren(this.#threatCell(classed));
        row?.after(this.#threatRow);
      }
    }
    for (const [index, button] of findAll("button", this.#threatRow).entries()) {
      setCurrentStep(button, index + 1 === place.step);
    }
  }

  #threatCell({ text, line }: ArbiterMove): HTMLElement {
    const buttons = line.map((move, index) => {
      const side = isRedMove(move) ? "red" : "black";
      const button = html("button", {}, html("span", { class: `side-dot ${side}` }), move.text);
      button.addEventListener("click", () => {
        const again = this.#hearing.place.step === index + 1;
        this.#hearing.go({ step: again ? 0 : index + 1 });
      });
      return button;
    });
    const proof = buttons.length > 0 && html("div", { class: "move-line" }, ...buttons);
    return html("td", { colspan: 3 }, html("p", {}, text), proof);
  }
}

/** Is the same for one move from one position, in whichever lap. */
function sameMoveKey({ move, fen }: AnalysisMove): string {
  return `${move} ${fen.split(" ")[0]}`;
}

function outcome({ result }: ArbiterRuling): string {
  if (result === "1/2-1/2") {
    return t("rules.result.draw");
  }
  return result === "0-1" ? t("arbiter.loses.red") : t("arbiter.loses.black");
}

function verdictCell(ruling: ArbiterRuling): HTMLElement {
  return html(
    "th",
    { scope: "col", "data-decisive": ruling.result !== "1/2-1/2" },
    html("span", { class: "rulebook" }, t(`arbiter.rules.${ruling.rules}`)),
    html("strong", {}, outcome(ruling)),
    html("span", {}, t(`rules.reason.${ruling.reason}`)),
  );
}

function moveCell(move: AnalysisMove): HTMLElement {
  const side = isRedMove(move) ? "red" : "black";
  const name = { role: "img", "aria-label": t(`rules.side.${side}`) };
  const dot = html("span", { class: `side-dot ${side}`, ...name });
  return html("th", { scope: "row", title: numbered(move) }, dot, move.text);
}
