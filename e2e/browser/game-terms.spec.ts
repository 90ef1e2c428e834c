import { BoardDriver } from "./harness/board.ts";
import { createGame } from "./harness/game.ts";
import { expect, phone, test } from "./harness/test.ts";

test("an invitation states the rules and who gives the handicap", async ({ page, newVisitor }) => {
  const terms = { opponent: "friend", rules: "casual", handicap: "left-horse" };
  const id = await createGame(page, terms);
  await page.goto(`/game/${id}`);
  await expect(page.locator("#invite")).toContainText("Your opponent gives up: Left horse");

  const friend = await newVisitor(phone);
  await friend.goto(`/game/${id}`);
  await expect(friend.locator("#join")).toContainText("You give up: Left horse");
  await expect(friend.locator("#join")).toContainText("Rules: Casual");
});

test("the preview of a FEN plays the moves that follow it", async ({ page }) => {
  const fen = "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1 moves a0a1 D9-D8";
  await page.goto(`/?${new URLSearchParams({ fen })}`);
  await new BoardDriver(page.locator("#preview")).expectPosition("9/3k5/9/9/9/9/9/9/R8/4K4");
});
