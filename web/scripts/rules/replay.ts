// Steps through the moves of a diagram, by hand or by itself.

import { announce } from "../site/announce.ts";
import { setAria, setCurrentStep } from "../site/aria.ts";
import { find, findAll, icon } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

const millisecondsPerMove = 900;

export function makeReplay(figure: HTMLElement): void {
  const frames = findAll<SVGGElement>(".frame", figure);
  const moves = findAll(".replay-moves li", figure);
  const button = (action: string) => find(`[data-action="${action}"]`, figure);
  let current = 0;
  let timer: number | undefined;

  function show(frame: number): void {
    current = Math.max(0, Math.min(frame, moves.length));
    for (const [index, each] of frames.entries()) {
      each.toggleAttribute("hidden", index !== current);
    }
    for (const [index, move] of moves.entries()) {
      setCurrentStep(move, index + 1 === current);
    }
    setAria(button("previous"), "disabled", current === 0);
    setAria(button("next"), "disabled", current === moves.length);
  }

  function pause(): void {
    clearInterval(timer);
    timer = undefined;
    button("play").replaceChildren(icon("play"), t("guide.figure.replay"));
  }

  function play(): void {
    show(current === moves.length ? 1 : current + 1);
    button("play").replaceChildren(icon("pause"), t("guide.figure.pause"));
    timer = setInterval(() => {
      show(current + 1);
      if (current === moves.length) {
        pause();
      }
    }, millisecondsPerMove);
  }

  function step(by: number): void {
    pause();
    show(current + by);
    announce(moves[current - 1]?.textContent ?? "");
  }

  button("play").addEventListener("click", () => (timer === undefined ? play() : pause()));
  button("previous").addEventListener("click", () => step(-1));
  button("next").addEventListener("click", () => step(1));
  find(".replay-controls", figure).hidden = false;
  show(0);
}
