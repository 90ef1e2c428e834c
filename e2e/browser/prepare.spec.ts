import { readFileSync } from "node:fs";
import { importOpponent } from "./harness/opponent.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

const opponent = "rival / 對手";

test("a player's page leads from a weak spot to the explorer", async ({ page, site }) => {
  importOpponent(site, opponent);
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("/library");
  await page.getByRole("link", { name: "Players" }).click();
  await page.getByLabel("Player", { exact: true }).fill("rivel 对手");
  await page.getByRole("button", { name: "Search" }).click();
  await expect(page.locator("main h2")).toHaveText("Similar names");
  await page.getByRole("link", { name: opponent }).click();

  await expect(page.locator("#extent")).toHaveText("29 games · 2018–2025");
  await expect(page.locator("#as-red > header")).toContainText("9 won, 3 drawn, 2 lost");
  await page.locator("#as-red summary").first().click();
  await expect(page.locator("#as-red li:visible")).toHaveText([/C40\s*75%\s*8 games/]);
  const games = page.locator("#as-red li:visible").getByRole("link", { name: "Games" });
  await expect(games).toHaveAttribute("href", /\/library\?ecco=C40&.*side=red/);
  await expectFits(page);
  await expectAccessible(page);

  const weakSpot = page.locator("#weak-spots li");
  await expect(weakSpot).toHaveText([/E20\s*10%\s*5 games/]);
  await weakSpot.getByRole("link", { name: "Explorer" }).click();
  const narrowed = page.locator(".explorer-narrowed");
  await expect(narrowed).toHaveText(`${opponent} · as Black`);
  await expect(page.locator("#line button")).toHaveCount(4);
  await expect(page.locator("#explorer")).toContainText("5 games");

  await narrowed.getByRole("link", { name: opponent }).click();
  await page.getByText("Dates and source").click();
  await page.getByLabel("From").fill("2024");
  await page.getByRole("button", { name: "Show" }).click();
  await expect(page.locator("#extent")).toHaveText("3 games · 2024–2025");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export as PGN" }).click();
  const saved = readFileSync(await (await download).path(), "utf8");
  expect(saved.match(/^\[(Red|Black) "rival \/ 對手"\]/gm)).toHaveLength(3);
});
