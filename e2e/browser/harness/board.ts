// Works a board as a person does: by pressing and dragging at its points.

import { expect, type Locator, type Page } from "@playwright/test";

/** Where a point is in the window, on a board or the one that a selector finds. Runs in the page. */
export function locatePoint(where: HTMLElement | string, point: string): { x: number; y: number } {
  const board = typeof where === "string" ? (document.querySelector(where) as HTMLElement) : where;
  board.scrollIntoView({ block: "nearest" });
  const file = point.charCodeAt(0) - "a".charCodeAt(0);
  const rank = Number(point[1]);
  const [column, row] = board.dataset.orientation === "red" ? [file, 9 - rank] : [8 - file, rank];
  const toWindow = board.querySelector("svg")?.getScreenCTM() ?? undefined;
  const { x, y } = new DOMPoint(column * 100 + 50, row * 100 + 50).matrixTransform(toWindow);
  return { x, y };
}

export class BoardDriver {
  readonly element: Locator;

  /** Drives the page's only playable board, or the given one. */
  constructor(where: Page | Locator) {
    this.element = "goto" in where ? where.locator(".board[role=application]") : where;
  }

  piece(square: string): Locator {
    return this.element.locator(`[data-square="${square}"]`);
  }

  /** The points that carry a shape, such as "destination", "last-move", "premove" or "mark". */
  points(shape: string): Promise<string[]> {
    const shapes = this.element.locator(`.${shape}`);
    return shapes.evaluateAll((all) => all.map((each) => each.dataset.point ?? "").sort());
  }

  /** Where a point is in the window. */
  locate(square: string): Promise<{ x: number; y: number }> {
    return this.element.evaluate(locatePoint, square);
  }

  async click(square: string): Promise<void> {
    const { x, y } = await this.locate(square);
    await this.element.page().mouse.click(x, y);
  }

  async tap(square: string): Promise<void> {
    const { x, y } = await this.locate(square);
    await this.element.page().touchscreen.tap(x, y);
  }

  /** Clicks the two points of a move such as "h2e2". */
  async move(move: string): Promise<void> {
    await this.click(move.slice(0, 2));
    await this.click(move.slice(2));
  }

  async drag(move: string): Promise<void> {
    const { mouse } = this.element.page();
    const from = await this.locate(move.slice(0, 2));
    const to = await this.locate(move.slice(2));
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 2 });
    await mouse.up();
  }

  /** Waits until the board shows the pieces of a FEN. */
  async expectPosition(fen: string): Promise<void> {
    await expect(this.element).toHaveAttribute("data-fen", new RegExp(`^${fen.split(" ")[0]} `));
  }
}
