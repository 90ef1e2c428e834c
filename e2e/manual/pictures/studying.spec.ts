import { join } from "node:path";
import { BoardDriver } from "../../browser/harness/board.ts";
import { expect, test } from "../../browser/harness/test.ts";
import { archive, picture } from "./picture.ts";

// Wide enough for the cards to stand beside the board.
test.use({ viewport: { width: 1240, height: 640 } });

test("a player reviews a game and annotates it", async ({ page }) => {
  await page.goto("/analysis");
  await page.locator("#open-file").setInputFiles(join(archive, "final.xqf"));
  await page.getByRole("button", { name: "Review the main line" }).click();
  await expect(page.locator("#review")).toHaveAttribute("data-status", "done");
  await page.locator("#side-red").getByRole("button", { name: "1 blunder" }).click();
  await expect(page.locator("#verdict")).toContainText("Loses the chariot.");
  await picture("review", page.locator("#review"));

  await page.locator("#side-red").getByRole("button", { name: "Retry these mistakes" }).click();
  await expect(page.locator("#drill-task")).toContainText("Find a better move.");
  await page.getByRole("button", { name: "Back to the review" }).click();

  await page.getByRole("link", { name: "Open on the analysis board" }).click();
  await page.locator("#moves").getByRole("button", { name: "H7+6" }).first().click();
  await new BoardDriver(page).move("g8g9");
  await page.locator("#comment").fill("Take the elephant, and keep both chariots.");
  await page.locator("#engine-switch").check();
  await page.locator("#engine-count").selectOption("2");
  await expect(page.locator("#engine-depth")).toContainText(/Depth 1\d/);
  await expect(page.locator("#saving")).toHaveText("Saved");
  await picture("analysis", page.locator("#analysis"));
});
