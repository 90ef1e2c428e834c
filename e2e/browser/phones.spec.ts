// What must be in view together on a small phone.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { createGame, GamePage, postAs, shortGame } from "./harness/game.ts";
import { phone, test } from "./harness/test.ts";

const small = { width: 360, height: 640 };
const sideways = { width: 640, height: 360 };

test.use({ ...phone, viewport: small });

/** Fails unless each element is wholly in the window, with nothing lying over it. */
async function expectInSight(page: Page, ...selectors: string[]): Promise<void> {
  const isInSight = (element: Element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isOnTop = (y: number) =>
      element.contains(document.elementFromPoint((left + right) / 2, y));
    return [top + 2, (top + bottom) / 2, bottom - 2].every(isOnTop);
  };
  for (const selector of selectors) {
    const check = () => page.locator(selector).evaluate(isInSight);
    await expect.poll(check, { message: `${selector} is in sight` }).toBe(true);
  }
}

const table = ["#player-black", "#board", "#player-red", "#moves", "#status"];

test("a game shows its moves, its status and its controls", async ({ page }) => {
  const id = await createGame(page, { opponent: "self", fen: "4k4/8R/9/9/9/9/9/9/9/3K5 w" });
  const game = await GamePage.open(page, id);
  await expect(game.status).toContainText("Red to move");
  await expectInSight(page, ...table, "#controls");
  await game.play(0, "i8i9");
  await expect(game.status).toContainText("Check!");
  await expectInSight(page, ...table, "#controls");
});

test("a warning, a hint and an offer are in sight at once", async ({ page, newVisitor }) => {
  const second = await newVisitor();
  const id = await createGame(page, { opponent: "friend", fen: "4k4/8R/9/9/9/9/9/9/9/3K5 w" });
  await postAs(second, `/games/${id}/join`);
  for (const [ply, move] of "i8i9 e9e8 i9i8 e8e9 i8i9 e9e8".split(" ").entries()) {
    await postAs(ply % 2 === 0 ? page : second, `/games/${id}/moves`, { ply, move });
  }
  const game = await GamePage.open(page, id);
  await game.press("Hint");
  await postAs(second, `/games/${id}/draw`);
  await expect(game.status).toContainText(/perpetual check.*along the arrow.*offers a draw/s);
  await page.evaluate(() => scrollTo(0, 0));
  await expectInSight(page, ...table);
});

test("a finished game shows its result and the labels of what to do next", async ({ page }) => {
  const id = await createGame(page, { opponent: "self" });
  for (const [ply, move] of shortGame.entries()) {
    await postAs(page, `/games/${id}/moves`, { ply, move });
  }
  const game = await GamePage.open(page, id);
  await expect(game.status).toContainText("checkmate");
  for (const size of [small, { width: 390, height: 720 }]) {
    await page.setViewportSize(size);
    await expectInSight(page, ...table, "#review-link", "[data-action=rematch]");
  }
});

test("the way back to a game stays in reach on the rules page", async ({ page }) => {
  const id = await createGame(page, { opponent: "self" });
  const back = `main a[href="/game/${id}"]`;
  await page.goto(`/rules?game=${id}`);
  await page.locator('a[href="#repeating"]').tap();
  await expectInSight(page, back, "#repeating > h2");
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await expectInSight(page, back);
  await page.locator(back).tap();
  await expect(page).toHaveURL(`/game/${id}`);
});

test("the explorer's table is in sight with the board", async ({ page, site }) => {
  const file = join(site.folder, "games.pgn");
  const firstMoves = ["h2e2", "c3c4", "g0e2", "b0c2", "h2d2", "h2f2", "f0e1"];
  writeFileSync(file, firstMoves.map((move) => `[Result "1-0"]\n\n1. ${move} h9g7\n`).join("\n"));
  site.run("import", file);
  const thirdRow = ".explorer-moves tbody tr:nth-child(3)";

  await page.goto("/analysis");
  await page.locator("[data-view=explorer]").tap();
  await expectInSight(page, "#board", thirdRow);

  await page.goto("/explorer");
  for (const size of [sideways, small]) {
    await page.setViewportSize(size);
    await expectInSight(page, "#board", thirdRow);
  }
  await page.evaluate(() => scrollTo(0, 250));
  await expectInSight(page, "#board", "#marker", ".explorer-examples li:first-child");
});

test("a puzzle is in sight with its rating", async ({ page }) => {
  await page.goto("/puzzles");
  await expectInSight(page, "#board", "#rating", "#task", "#solution");
  await page.locator("#solution").tap();
  await expect(page.locator("#change")).toBeVisible();
  for (const size of [small, sideways]) {
    await page.setViewportSize(size);
    await expectInSight(page, "#board", "#rating", "#change", "#feedback", "#next");
  }
});
