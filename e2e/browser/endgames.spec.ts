import { BoardDriver } from "./harness/board.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

test.use(phone);

test("a drill starts once its table is built, shows a slip, and is won", async ({ page, site }) => {
  await site.offerTables("KP-K");
  await page.goto("/endgames/high-soldier");
  await expect(page.locator("#task")).toContainText(/You play Red.*mate takes 3 moves/s);
  const board = new BoardDriver(page);
  const feedback = page.locator("#feedback");

  await board.move("d0d1");
  await expect(feedback).toContainText("more slowly. It is now mate in 4.");
  await board.move("g6f6");
  await expect(feedback).toContainText("The quickest way. Mate in 3.");
  await board.move("f6f7");
  await expect(feedback).toContainText("That lets the win slip");
  await expect(feedback).toContainText("The green arrow shows a right move");
  await expect(page.locator("#analyse")).toHaveAttribute("href", /moves=d0d1/);
  await expectFits(page);
  await expectAccessible(page);

  for (const move of ["d1d0", "f6f7", "f7f8"]) {
    await expect(page.locator("#trainer")).toHaveAttribute("data-status", /playing|slipped/);
    await board.move(move);
  }
  await expect(page.locator("#steps .done")).toHaveCount(1);

  await page.getByRole("link", { name: "All endgames" }).click();
  await expect(page.locator(".endgame-card").first()).toContainText("1 of 4 done");
  await expectFits(page);
});
