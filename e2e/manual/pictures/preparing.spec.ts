import { importOpponent } from "../../browser/harness/opponent.ts";
import { expect, test } from "../../browser/harness/test.ts";
import { picture } from "./picture.ts";

test.use({ viewport: { width: 1000, height: 700 } });

test("a player prepares for an opponent", async ({ page, site }) => {
  importOpponent(site, "rival-player");
  await page.goto("/prepare?player=rival-player");
  await page.locator("#as-black summary").first().click();
  await picture("player-openings", page.locator(".columns").first());
  await expect(page.locator("#weak-spots li")).toHaveCount(1);
  await picture("weak-spots", page.locator("#weak-spots"));
});
