import type { Page } from "@playwright/test";
import { BoardDriver } from "./harness/board.ts";
import { checkPage, expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

interface Step {
  move: string;
  fen: string;
}

/** Has another guest give up on the puzzle that the page shows. */
async function solutionOf(page: Page): Promise<Step[]> {
  const { origin, pathname } = new URL(page.url());
  const post = async (path: string, token = "") => {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    return (await fetch(`${origin}/api/v1${path}`, { method: "POST", headers, body: "{}" })).json();
  };
  const { token } = await post("/guests");
  return (await post(`${pathname}/solution`, token)).steps;
}

async function legalMoves(page: Page): Promise<string[]> {
  return (await (await page.request.get(`/api/v1${new URL(page.url()).pathname}`)).json()).legal;
}

/** Sends the piece of a move to an empty point that it cannot reach. */
async function illegalMove(page: Page, move: string): Promise<string> {
  const legal = await legalMoves(page);
  const board = new BoardDriver(page);
  for (const point of ["a4", "b5", "c4", "d5", "e4", "f5", "g4", "h5", "i4"]) {
    const attempt = move.slice(0, 2) + point;
    if (!legal.includes(attempt) && (await board.piece(point).count()) === 0) {
      return attempt;
    }
  }
  throw new Error(`the piece of ${move} can go everywhere`);
}

test("one puzzle is solved, and the next is missed, hinted at and shown", async ({ page }) => {
  await checkPage(page, "/puzzles?theme=mate-in-2", "#trainer[data-status=playing]");
  const board = new BoardDriver(page);
  const verdict = page.locator("#feedback");

  const [, first, reply, last] = (await solutionOf(page)) as [Step, Step, Step, Step];
  await board.move(await illegalMove(page, first.move));
  await expect(verdict).toHaveClass(/warn/);
  await board.move(first.move);
  await board.expectPosition(reply.fen);
  await board.move(last.move);
  await expect(verdict).toContainText("Well done!");
  await expect(page.locator("#change")).toHaveText(/^\+\d+$/);
  await expect(page.locator("#themes")).toContainText("Mate in 2");
  await expectFits(page);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.locator("#trainer")).toHaveAttribute("data-status", "playing");
  const [start, right, , end] = (await solutionOf(page)) as [Step, Step, Step, Step];
  // A side in check may have no other move.
  const wrong = (await legalMoves(page)).find((move) => move !== right.move);
  if (wrong) {
    await board.move(wrong);
    await expect(verdict).toContainText("is not it.");
    await board.expectPosition(start.fen);
  }
  await page.getByRole("button", { name: "Hint" }).click();
  await expect.poll(() => board.points("mark")).toEqual([right.move.slice(0, 2)]);
  await page.getByRole("button", { name: "Solution" }).click();
  await page.locator("#line button").last().click();
  await board.expectPosition(end.fen);
  await expect(page.locator("#record")).toContainText("1 of 2");
});

test("the hinted piece moves by the usual two taps", async ({ page }) => {
  await page.goto("/puzzles?theme=mate-in-1");
  await expect(page).toHaveURL(/puzzles\/\w+/);
  const [, mate] = (await solutionOf(page)) as [Step, Step];
  const board = new BoardDriver(page);
  await page.getByRole("button", { name: "Hint" }).click();
  await expect.poll(() => board.points("mark")).toEqual([mate.move.slice(0, 2)]);
  await board.move(mate.move);
  await expect(page.locator("#feedback")).toContainText("You got there in the end.");
});
