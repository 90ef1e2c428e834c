// The graph of winning chances. It is one unit wide for each ply, and stretched to fit.

import type { Review } from "#api";
import { find, svg } from "../site/dom.ts";

const height = 100;

export class Graph {
  readonly #drawing = find<SVGSVGElement>("#graph");
  readonly #cursor = svg("path", { class: "cursor" });
  #plies = 1;

  constructor(onChoose: (ply: number) => void) {
    const choose = (event: PointerEvent) => {
      const box = this.#drawing.getBoundingClientRect();
      if (event.buttons === 1) {
        onChoose(Math.round(((event.clientX - box.left) / box.width) * this.#plies));
      }
    };
    this.#drawing.addEventListener("pointerdown", choose);
    this.#drawing.addEventListener("pointermove", choose);
  }

  draw(review: Review): void {
    this.#plies = review.moves.length;
    const judged = review.moves.slice(0, review.judged);
    const chances: number[] = [];
    for (const { score } of [review, ...judged]) {
      // The line stays level where a move's judgement is withheld.
      chances.push(score?.chance ?? chances.at(-1) ?? 0.5);
    }
    const points = chances.map((chance, ply) => `${ply},${(height * (1 - chance)).toFixed(1)}`);
    // A line of no length with round ends stays a circle however the drawing is stretched.
    const dots = judged.flatMap(({ grade }, at) => {
      const d = `M${points[at + 1]}h0`;
      const parts = ["casing", `dot ${grade}`];
      return grade ? parts.map((name) => svg("path", { class: name, d })) : [];
    });
    this.#drawing.setAttribute("viewBox", `0 0 ${this.#plies} ${height}`);
    this.#drawing.replaceChildren(
      svg("rect", { class: "black-share", width: judged.length, height }),
      svg("polygon", {
        class: "red-share",
        points: `0,${height} ${points.join(" ")} ${judged.length},${height}`,
      }),
      svg("path", { class: "level", d: `M0 ${height / 2}H${this.#plies}` }),
      this.#cursor,
      ...dots,
    );
  }

  point(ply: number): void {
    this.#cursor.setAttribute("d", `M${ply} 0V${height}`);
  }
}
