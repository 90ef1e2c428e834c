import { playRated, register } from "./harness/club.ts";
import { createGame, pair, postAs } from "./harness/game.ts";
import { checkPage } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

test("statistics, a profile and the leaderboard follow the games", async ({ page, newVisitor }) => {
  await page.goto("/stats");
  await expect(page.getByText("No finished games yet.")).toBeVisible();

  const other = await newVisitor();
  await register(page, "red-player");
  await register(other, "W".repeat(30));
  await playRated(page, other, other);
  await playRated(page, other, other);
  await playRated(other, page, other);
  await playRated(other, page);
  await postAs(page, `/games/${await pair(page, other)}/abort`);
  await postAs(page, `/games/${await createGame(page, { opponent: "computer" })}/resign`);

  await page.reload();
  const counts = page.locator("#total .count");
  await expect(counts).toHaveText(["2", "1", "1"]);
  await expect(page.locator("#total .share")).toHaveText(["50%", "25%", "25%"]);
  await expect(page.locator("#total circle[class]")).toHaveCount(3);
  const resignations = page.locator("#by-reason tr", { hasText: "Resignation" });
  await expect(resignations.locator(".count")).toHaveText(["2", "0", "1"]);
  await page.getByLabel("Opponent").selectOption("computer");
  await expect(counts).toHaveText(["0", "0", "1"]);
  await page.reload();
  await expect(page.locator("#by-speed tbody th")).toContainText("No clock");

  await page.goto("/stats");
  await page.getByLabel("Games of").selectOption("player");
  await expect(page.locator("#name-wanted")).toBeVisible();
  await expect(page.locator("#statistics")).toBeHidden();
  await page.locator("[name=player]").pressSequentially("red-player");
  await expect(page.locator("#player-results")).toBeVisible();

  await checkPage(page, "/stats?player=red-player", "#by-side tbody tr");
  await expect(page.locator("#outcomes .count")).toHaveText(["3", "1", "0"]);

  await checkPage(page, "/leaderboard");
  await page.locator(".leaders tbody tr").first().getByRole("link").click();
  await page.waitForURL("/players/red-player");
  await checkPage(page, "/players/red-player", "main:has(#graph svg) #history li");
  await expect(page.locator("#graph svg")).toHaveAccessibleName(/from 1662 to \d+/);
  await expect(page.locator("#history li").last()).toContainText("+162");
});
