import { expect, test } from "../../browser/harness/clock.ts";
import { register } from "../../browser/harness/club.ts";
import { GamePage, pair, postAs } from "../../browser/harness/game.ts";
import { phone } from "../../browser/harness/test.ts";
import { TrialDialog } from "../../browser/harness/trial.ts";
import { picture } from "./picture.ts";

test("two members play turn-based games", async ({ page, newVisitor, passHours }) => {
  const black = await newVisitor(phone);
  await register(page, "red");
  await register(black, "black");

  await page.goto("/lobby");
  await page.getByRole("button", { name: "Challenge a player" }).click();
  await page.getByLabel("Opponent", { exact: true }).fill("black");
  await page.getByLabel("Turn-based", { exact: true }).check();
  await page.getByLabel("Red", { exact: true }).check();
  // The form needs a taller window to be whole.
  await page.setViewportSize({ width: 1100, height: 900 });
  await picture("challenge", page.getByRole("dialog"));
  await page.setViewportSize({ width: 1100, height: 680 });
  await page.getByRole("button", { name: "Send the offer" }).click();

  await black.goto("/lobby");
  await black.getByRole("button", { name: "Accept" }).click();
  await black.waitForURL(/\/game\//);
  const rated = black.url().split("/").at(-1) ?? "";
  const byLink = await pair(page, black, { clock: { days: 7 } });
  for (const [id, move, reply] of [
    [rated, "h2e2", "h9g7"],
    [byLink, "c3c4", "b7c7"],
  ]) {
    await postAs(page, `/games/${id}/moves`, { ply: 0, move });
    await postAs(black, `/games/${id}/moves`, { ply: 1, move: reply });
  }

  await page.goto("/");
  await passHours(57);
  await postAs(black, `/games/${byLink}/chat`, { text: "Good luck" });
  await expect(page.locator("#waiting-games .time-left.low")).toHaveCount(1);
  await expect(page.locator("#unread-count")).toHaveText("2");
  await page.setViewportSize({ width: 860, height: 360 });
  await picture("my-games", page);

  await page.locator("#unread-count").click();
  await expect(page.locator("#notices")).toContainText("running out");
  await picture("inbox", page.locator("#notices"));
  await page.setViewportSize({ width: 1100, height: 680 });

  const game = await GamePage.open(page, rated);
  await game.play(2, "h0g2");
  await expect(page.getByRole("link", { name: "Next game (1)" })).toBeVisible();
  await picture("next-game", page.locator(".game-table"));

  const trial = await TrialDialog.open(page);
  await trial.play("i9h9", "i0h0", "b9c7", "g3g4");
  await trial.save();
  await picture("conditional-moves", trial.dialog);

  await page.goto("/account");
  await picture("holiday", page.locator("#holiday"));
});
