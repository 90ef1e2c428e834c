import { BoardDriver } from "../../browser/harness/board.ts";
import { GamePage } from "../../browser/harness/game.ts";
import { expect, test } from "../../browser/harness/test.ts";
import { diagram, picture } from "./picture.ts";

test("the board is drawn with its coordinates", () => {
  diagram("board", "--labels", "iccs");
});

test("a beginner takes a lesson and plays level 1", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "New to the game?" }).click();
  await page.getByRole("link", { name: "Start the course" }).click();
  await expect(page.locator("#trainer")).toHaveAttribute("data-status", "playing");
  await new BoardDriver(page).click("b1");
  await picture("lesson", page.locator("#trainer"));

  await page.goto("/");
  await expect(page.locator("#living-board .board")).toHaveAttribute("data-fen");
  await picture("home", page.locator("#welcome"));
  await page.getByRole("button", { name: "Play the computer" }).click();

  const game = new GamePage(page);
  await game.play(0, "h0f1");
  await expect(game.status).toContainText("leg");
  await picture("refused-move", page.locator(".game-table"));

  await game.play(0, "h2e2");
  await game.expectPly(2);
  await game.press("Hint");
  await expect(game.status).toContainText("along the arrow");
  await picture("hint", page.locator(".game-table"));

  await game.press("Resign");
  await game.answerDialog("Resign");
  await expect(page.getByRole("link", { name: "Review" })).toBeVisible();
});
