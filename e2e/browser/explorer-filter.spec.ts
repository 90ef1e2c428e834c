import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

function game(red: string, black: string, year: number, moves: string): string {
  return `[Red "${red}"]\n[Black "${black}"]\n[Date "${year}"]\n[Result "1-0"]\n\n1. ${moves}\n\n`;
}

const games = [
  game("red-player", "廣東呂欽", 1998, "h2e2 h9g7 {A comment.}"),
  game("red-player", "吕钦", 1985, "h2e2 h7e7"),
  game("呂欽", "<img src=x>", 1999, "g0e2"),
  game("red-player", "小呂欽", 1999, "h2e2 b9c7"),
];

test("preparing against one player, down to a file of their games", async ({ page, site }) => {
  const file = join(site.folder, "games.pgn");
  writeFileSync(file, games.join(""));
  site.run("import", file);
  const panel = page.locator("#explorer");
  const dialog = page.getByRole("dialog");
  const show = dialog.getByRole("button", { name: "Show" });

  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("/explorer?moves=h2e2&player=nobody");
  await expect(panel).toContainText("There are no games of “nobody” here.");
  await panel.getByRole("button", { name: "Filter", exact: true }).click();
  await dialog.getByLabel("Player", { exact: true }).fill("吕");
  await dialog.getByRole("button", { name: /^呂欽/ }).click();
  await dialog.getByLabel("Player’s side").selectOption("black");
  await dialog.getByLabel("From").fill("2/8/1990");
  await show.click();
  await expect(dialog.getByRole("alert")).toContainText("is not a clear date");
  await expectFits(page);
  await expectAccessible(page);
  await dialog.getByLabel("From").fill("1990");
  await show.click();
  await expect(panel.locator("tbody th")).toHaveText(["H8+7"]);

  // Turning the board leaves the player's side alone.
  await page.locator("#flip").click();
  await page.locator("#flip").click();
  await page.locator("#analyse").click();
  await page.locator("[data-view=explorer]").click();
  await expect(panel.locator(".explorer-narrowed")).toHaveText("呂欽 · as Black · since 1990");

  await panel.getByRole("link", { name: "See all" }).click();
  await expect(page.locator(".games li")).toHaveCount(1);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download all" }).click();
  const saved = readFileSync(await (await download).path(), "utf8");
  expect(saved.match(/\[Black .*\]|\{.*\}/g)).toEqual(['[Black "廣東呂欽"]', "{A comment.}"]);
});
