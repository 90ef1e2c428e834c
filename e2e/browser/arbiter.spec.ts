import { BoardDriver } from "./harness/board.ts";
import { createGame, GamePage } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

// Red checks and threatens mate in turn, which only the Chinese rules forbid.
const fen = "5k3/4a4/9/7R1/9/9/9/9/9/4K4 w - - 0 1";
const lap = ["h6f6", "f9e9", "f6h6", "e9f9"];
const verdicts = [/World rules.*Draw/, /Chinese rules.*Red loses.*Perpetual attack/];

test("an arbiter judges a repetition on a phone, and shares it", async ({ page, newVisitor }) => {
  const arbiter = await newVisitor(phone);
  await arbiter.goto(`/arbiter?fen=${fen.replace("7R1", "9")}`);
  const board = new BoardDriver(arbiter);
  await arbiter.getByRole("button", { name: "red chariot" }).click();
  await board.tap("h6");
  await expect(arbiter).toHaveURL(/7R1/);
  await arbiter.getByRole("button", { name: "Play the moves" }).click();
  await expect(arbiter.getByText("No position has come back yet.")).toBeVisible();
  for (const [ply, move] of lap.entries()) {
    await board.move(move);
    await expect(arbiter.locator("#line button")).toHaveCount(ply + 1);
  }
  await expect(arbiter.getByRole("columnheader")).toHaveText(verdicts);
  await arbiter.getByRole("button", { name: "Mate threat" }).click();
  await expect(board.element.locator(".arrow.red")).toBeInViewport();
  await expectFits(arbiter);

  await page.goto(arbiter.url());
  await page.locator(".threat").getByRole("button", { name: "R2+3" }).click();
  await new BoardDriver(page).expectPosition("4k2R1/4a4/9/9/9/9/9/9/9/4K4");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Type or paste" }).click();
  await page.getByRole("textbox", { name: "Moves" }).fill("车二平四 将6平5 车二平三");
  await page.getByRole("button", { name: "Judge" }).click();
  await expect(page.getByRole("dialog")).toContainText("Move 3 of the list");
});

test("a game under the Chinese rules warns, ends and says why", async ({ page }) => {
  await page.goto(`/game/${await createGame(page, { opponent: "self", rules: "cxa", fen })}`);
  const game = new GamePage(page);
  for (const [ply, move] of [...lap, ...lap.slice(0, 2)].entries()) {
    await game.play(ply, move);
  }
  await expect(game.status).toContainText("Red loses by perpetual attack");
  await game.board.move("f6h6");
  await page.getByRole("dialog").locator(".primary").click();
  await game.play(7, "e9f9");
  await expect(game.status).toContainText("Black wins");
  await game.status.getByRole("link", { name: "Why?" }).click();
  await expect(page.getByRole("columnheader")).toHaveText(verdicts);
});
