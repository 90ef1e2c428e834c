import { BoardDriver } from "./harness/board.ts";
import { createGame, GamePage, pair, postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

// Either of Red's chariots mates at once. After a quiet move, Black's do.
const mateOrBeMated = "4k4/9/R3P3R/1P5P1/9/9/9/1r5r1/4p4/3K5 w";

test.use(phone);

test("a win leads to the next opponent, and a loss to its turning point", async ({
  page,
  newVisitor,
}) => {
  const won = await createGame(page, { opponent: "computer", level: 1, fen: mateOrBeMated });
  const game = await GamePage.open(page, won);
  await expect(page.locator("#player-black")).toContainText("Pip the Soldier");
  await game.play(0, "a7a9");
  const victory = page.getByRole("dialog", { name: "You beat Pip the Soldier!" });
  const next = victory.getByRole("button", { name: "Next: Splash the Soldier" });
  await expect(next).toBeFocused();
  await expectAccessible(page);
  await next.tap();
  await expect(page.locator("#player-black")).toContainText("Level 2");

  const friend = await newVisitor();
  const lost = await pair(page, friend, { fen: mateOrBeMated });
  await postAs(page, `/games/${lost}/moves`, { ply: 0, move: "a7b7" });
  await postAs(friend, `/games/${lost}/moves`, { ply: 1, move: "b2b0" });
  await page.goto(`/game/${lost}`);
  await page.getByRole("link", { name: "Find the turning point" }).tap();
  await expect(page.locator("#verdict")).toHaveText("One move decided this game.");
  await expect(page.locator("#task")).toContainText("You played R9=8 here");
  await expect(page.locator("#board .arrow")).toHaveAttribute("data-move", "a7b7");
  await expectFits(page);
  await new BoardDriver(page).move("i7i9");
  await expect(page.locator("#feedback")).toContainText("Yes!");
});
