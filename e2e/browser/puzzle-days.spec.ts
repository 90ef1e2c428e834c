import type { Page } from "@playwright/test";
import { BoardDriver } from "./harness/board.ts";
import { expect, test } from "./harness/clock.ts";
import { expectFits } from "./harness/page-checks.ts";

test.use({ timezoneId: "Pacific/Kiritimati", viewport: { width: 360, height: 640 } });

async function openedPuzzle(page: Page): Promise<string> {
  await expect(page.locator("#trainer")).toHaveAttribute("data-status", "playing");
  return new URL(page.url()).pathname;
}

test("a missed daily puzzle comes back the next day, and starts a streak", async ({
  page,
  passHours,
}) => {
  // Begins about noon in that zone, so that no midnight falls within a step.
  await passHours(46 - new Date().getUTCHours());
  await page.goto("/puzzles/daily");
  const daily = await openedPuzzle(page);
  await expect(page.locator("#task")).toContainText("puzzle of the day");
  const shown = page.waitForResponse((reply) => reply.url().endsWith("/solution") && reply.ok());
  await page.getByRole("button", { name: "Solution" }).click();
  const { steps }: { steps: { move: string; fen: string }[] } = await (await shown).json();
  await expect(page.locator("#daily-done")).toBeVisible();
  await expect(page.locator("#missed-waiting")).toContainText("1 missed puzzle");

  await passHours(24);
  await page.goto("/puzzles?missed=true");
  await expect(page.locator("#task")).toContainText("You missed this one before.");
  expect(await openedPuzzle(page)).toBe(daily);
  await expect(page.getByRole("link", { name: "Retry missed puzzles 1" })).toBeVisible();
  await expect(page.locator("#daily-done")).toBeHidden();
  await expectFits(page);
  const board = new BoardDriver(page);
  for (const [index, { move, fen }] of steps.entries()) {
    await (index % 2 === 1 ? board.move(move) : board.expectPosition(fen));
  }
  await expect(page.locator("#feedback")).toHaveText("Well done! 1 day in a row");
  await expect(page.locator("#streak")).toHaveText("1 day in a row");
  await expect(page.locator("#missed")).toBeHidden();
  await expect(page.locator("#change")).toBeHidden();
});
