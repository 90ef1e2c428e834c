import { GamePage } from "./harness/game.ts";
import { expect, test } from "./harness/test.ts";

test("a newcomer starts a game, takes a hint, takes back and resigns", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("button", { name: "Play the computer" }).click();
  const game = new GamePage(page);
  await game.play(0, "h2e2");
  await game.expectPly(2);

  await game.press("Take back");
  await game.expectPly(0);
  await game.press("Hint");
  const hint = await game.board.element.locator(".arrow").getAttribute("data-move");
  await expect(game.status).toContainText(/Move the red \w+ along the arrow/);
  await game.board.drag(hint ?? "");
  await game.expectPly(2);

  await game.press("Resign");
  await game.answerDialog("Resign");
  await expect(game.status).toContainText("You lost");

  await page.goto("/");
  await expect(page.locator(".game-card")).toContainText("You lost");
  await expect(page.locator("#computer-results .count")).toHaveText(["0", "0", "1"]);
  await expect(page.locator("#people-results .count")).toHaveText(["0", "0", "0"]);
});

test("a game against the computer is played to checkmate", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Choose the level" }).click();
  await page.getByText("Rules, handicap and position").click();
  await page.getByLabel("Starting position").selectOption("left-horse");
  await expect(page.locator("#preview")).toHaveAttribute("data-fen", /^rnbakab1r\/.* b /);

  await page.getByLabel("Starting position").selectOption("fen");
  const fen = page.getByRole("textbox", { name: "FEN" });
  await fen.fill("4k4/9/9/9/9/9/9/c8/9/R2B1K3 w");
  await fen.press("Enter");
  await expect(page.getByRole("alert")).toContainText(
    "red elephant can never reach file 6 (row 1)",
  );
  await expect(page.locator("#preview .mark.obstacle")).toHaveAttribute("data-point", "d0");

  await fen.fill("4k4/9/9/9/9/9/9/9/R7R/3K5 w");
  await fen.press("Enter");
  const game = new GamePage(page);
  await game.play(0, "a1a8");
  await game.play(2, "i1i9");
  await expect(game.status).toContainText("Red wins by checkmate");
  expect(await game.board.points("check")).toEqual(["f9"]);
  await game.expectSound("win");
});
