import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BoardDriver } from "./harness/board.ts";
import { createGame, GamePage } from "./harness/game.ts";
import { expectFits } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

const longNamed = `[Red "red-player"]
[Black "black-player"]
[ECCO "C45"]
[Opening "五九炮过河车"]

1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 5. h0h6 h7i7 6. h6g6 i7i8 7. b0c2 d9e8 8. b2a2 a9b9 *
`;

test("a game's opening is named as the game grows", async ({ page }) => {
  const game = await GamePage.open(page, await createGame(page, { opponent: "self" }));
  const opening = page.locator("#opening");
  await game.expectPly(0);
  await expect(opening).toBeHidden();
  await game.play(0, "b2e2");
  await expect(opening).toHaveText("B00 Central Cannon Opening");
  await game.play(1, "h7e7");
  await expect(opening).toHaveText("D50 Central Cannon vs Opposite-Direction Cannons");
  await game.press("Take back");
  await expect(opening).toHaveText("B00 Central Cannon Opening");
});

test("a game is found by its opening's name, which follows the line", async ({ page, site }) => {
  const file = join(site.folder, "games.pgn");
  writeFileSync(file, longNamed);
  site.run("import", file);
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("/library");
  await page.locator(".search-form summary").click();
  await page.getByLabel("Opening (ECCO code or name)").fill("屏风马");
  await page.getByRole("button", { name: "Search" }).click();
  await expect(page.locator(".games li")).toContainText(/C46 Central Cannon .*Recorded as C45/);
  await expectFits(page);

  await page.goto("/analysis?library=1&ply=16");
  const opening = page.locator("#opening");
  await expect(opening).toContainText("C46");
  await expect(page.locator("#recorded-opening")).toHaveText("Recorded as C45 五九炮过河车");
  await page.keyboard.press("Home");
  await expect(opening).toBeHidden();
  await new BoardDriver(page).move("h2e2");
  await expect(opening).toHaveText("B00 Central Cannon Opening");

  await page.getByRole("button", { name: "Opening explorer" }).click();
  await expect(page.locator(".entered-opening")).toHaveText("B05 …vs Left Horse");
  await expect(opening).toBeHidden();
  await expectFits(page);

  await page.goto("/explorer?moves=h2e2,h9g7,h0g2,i9h9,i0h0,b9c7,c3c4,g6g5");
  const entered = page.locator(".entered-opening");
  await expect(entered).toHaveText("C30 …with Cross-River Chariot and Both 7th-File Soldiers");
  expect(await entered.evaluate((name) => name.scrollWidth - name.clientWidth)).toBe(0);
});
