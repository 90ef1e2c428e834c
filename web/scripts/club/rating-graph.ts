// A rating game by game, inside a band of one deviation either way.

import type { RatingPoint } from "#api";
import { html, svg } from "../site/dom.ts";
import { formatDate, t } from "../site/i18n.ts";

const height = 240;
const margin = { top: 10, right: 10, bottom: 26, left: 42 };
const gridSteps = [25, 50, 100, 200, 250, 500, 1000];
const mostGridLines = 5;

interface Scale {
  x: (index: number) => number;
  y: (rating: number) => number;
  levels: number[];
}

export class RatingGraph {
  readonly #root: HTMLElement;
  #points: RatingPoint[] = [];
  #width = 0;

  constructor(root: HTMLElement) {
    this.#root = root;
    // It is drawn in pixels, so that its labels keep their size on a phone.
    new ResizeObserver(() => {
      if (root.clientWidth !== this.#width) {
        this.#draw();
      }
    }).observe(root);
  }

  show(points: RatingPoint[]): void {
    this.#points = points;
    this.#draw();
  }

  #draw(): void {
    this.#width = this.#root.clientWidth;
    const points = this.#points;
    const first = points[0];
    const last = points.at(-1);
    if (!first || !last) {
      this.#root.replaceChildren();
      return;
    }
    const scale = scaleFor(points, this.#width);
    const label = t("club.profile.graph", { First: first.rating, Last: last.rating });
    const marker = svg("circle", { class: "marker", r: 4.5 });
    const reading = html("p", { class: "reading small" });
    const picture = svg(
      "svg",
      { width: this.#width, height, role: "img", "aria-label": label },
      ...grid(scale, this.#width),
      ...curve(points, scale),
      ...dates(first, last, this.#width),
      marker,
    );

    const read = (index: number) => {
      const point = points[index] ?? last;
      marker.setAttribute("cx", String(scale.x(index)));
      marker.setAttribute("cy", String(scale.y(point.rating)));
      const figure = html("strong", {}, `${point.rating} ± ${point.deviation}`);
      const link = html("a", { href: `/game/${point.game}` }, formatDate(point.at));
      reading.replaceChildren(figure, " · ", link);
    };
    const follow = (event: PointerEvent) => {
      const x = event.clientX - picture.getBoundingClientRect().left;
      const distances = points.map((_, index) => Math.abs(scale.x(index) - x));
      read(distances.indexOf(Math.min(...distances)));
    };
    picture.addEventListener("pointermove", follow);
    picture.addEventListener("pointerdown", follow);
    read(points.length - 1);
    this.#root.replaceChildren(reading, picture);
  }
}

function scaleFor(points: RatingPoint[], width: number): Scale {
  // A newcomer's wide band would flatten the line, so the band may run off the edges.
  const room = points.at(-1)?.deviation ?? 0;
  const lowest = Math.min(...points.map((point) => point.rating)) - room;
  const highest = Math.max(...points.map((point) => point.rating)) + room;
  const step = gridSteps.find((each) => (highest - lowest) / each <= mostGridLines) ?? 1000;
  const bottom = Math.floor(lowest / step) * step;
  const top = Math.ceil(highest / step) * step;

  const plotWidth = width - margin.left - margin.right;
  const plotHeight = height - margin.top - margin.bottom;
  const along = (index: number) => (points.length > 1 ? index / (points.length - 1) : 0.5);
  const down = (rating: number) => Math.min(Math.max((top - rating) / (top - bottom), 0), 1);
  return {
    x: (index) => margin.left + along(index) * plotWidth,
    y: (rating) => margin.top + down(rating) * plotHeight,
    levels: Array.from({ length: (top - bottom) / step + 1 }, (_, line) => bottom + line * step),
  };
}

function grid(scale: Scale, width: number): SVGElement[] {
  return scale.levels.flatMap((level) => {
    const y = scale.y(level);
    return [
      svg("line", { x1: margin.left, x2: width - margin.right, y1: y, y2: y }),
      svg("text", { x: margin.left - 6, y: y + 4, "text-anchor": "end" }, String(level)),
    ];
  });
}

function curve(points: RatingPoint[], scale: Scale): SVGElement[] {
  const trace = (deviations: number) =>
    points.map(({ rating, deviation }, index) => {
      return `${scale.x(index)},${scale.y(rating + deviations * deviation)}`;
    });
  return [
    svg("polygon", { class: "band", points: [...trace(1), ...trace(-1).reverse()].join(" ") }),
    svg("polyline", { class: "line", points: trace(0).join(" ") }),
  ];
}

function dates(first: RatingPoint, last: RatingPoint, width: number): SVGElement[] {
  const y = height - 6;
  const [from, to] = [formatDate(first.at), formatDate(last.at)];
  if (from === to) {
    const middle = (margin.left + width - margin.right) / 2;
    return [svg("text", { x: middle, y, "text-anchor": "middle" }, from)];
  }
  return [
    svg("text", { x: margin.left, y }, from),
    svg("text", { x: width - margin.right, y, "text-anchor": "end" }, to),
  ];
}
