import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BoardDriver } from "./harness/board.ts";
import { register } from "./harness/club.ts";
import { checkPage, expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

const games = `[Red "呂欽"]
[Black "<img src=x>"]
[Event "${"五羊杯冠軍賽".repeat(12)}"]
[Date "1998.1.12"]
[Result "1-0"]

1. h2e2 h9g7 2. h0g2 b9c7 3. i0h0

[Red "red-player"]
[Black "black-player"]
[Result "1/2-1/2"]

1. h2e2 h9g7 2. h0g2 b9c7 3. c3c4
`;

test("an empty library is filled from a folder and searched", async ({ page, site }) => {
  const folder = join(site.folder, "club");
  mkdirSync(folder);
  writeFileSync(join(folder, "games.pgn"), games);
  writeFileSync(join(folder, "copy.pgn"), games);
  writeFileSync(join(folder, "illegal.pgn"), '[Red "red-player"]\n\n1. h2h8');

  await page.goto("/library");
  await expect(page.getByRole("link", { name: /Chinese-Chess-Practical-Dataset/ })).toBeVisible();
  await expectAccessible(page);
  await checkPage(page, "/library/import", "#mining-state");
  await page.locator("#folder").setInputFiles(folder);
  await expect(page.locator("#report-title")).toHaveText("Import finished");
  await expect(page.locator(".import-counts dd")).toHaveText(["2", "2", "1"]);
  await expect(page.locator("#problems li")).toContainText("club/illegal.pgn, game 1");
  await expectFits(page);

  await page.getByRole("link", { name: "See the library" }).click();
  await page.getByLabel("Player", { exact: true }).fill("吕钦");
  await page.getByRole("button", { name: "Search" }).click();
  await expect(page.locator(".games .players")).toHaveText(/呂欽\s*<img src=x>/);
  await checkPage(page, "/library?from=1990", ".games li");
});

test("the explorer follows moves across a transposition", async ({ page, site }) => {
  const file = join(site.folder, "games.pgn");
  writeFileSync(file, games);
  site.run("import", file);
  await checkPage(page, "/explorer", ".explorer-moves");

  const board = new BoardDriver(page);
  const panel = page.locator("#explorer");
  await panel.getByRole("button", { name: "C2=5" }).click();
  await expect(panel.locator("h2")).toHaveText("B00 Central Cannon Opening中炮局");
  await board.move("b9c7");
  await expect(panel).toContainText("No game in the library reached this position.");
  await board.move("h0g2");
  await expect(page.locator("#line button")).toHaveCount(3);
  await board.move("h9g7");
  await expect(panel.locator("h2")).toContainText("中炮对屏风马");
  await expect(panel.locator("tbody th")).toHaveText(["P7+1", "R1=2"]);

  await page.reload();
  await panel.getByRole("link", { name: /red-player/ }).click();
  await expect(page).toHaveURL(/\/analysis/);
  await board.expectPosition("r1bakab1r/9/1cn3nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R");
});

test("a member who may not import is shown the analysis board", async ({ page, site }) => {
  site.run("admin", "create", "organiser");
  const main = page.getByRole("main");
  await page.goto("/library/import");
  await expect(main.getByRole("link", { name: "Sign in" })).toBeVisible();

  await register(page, "red-player");
  await checkPage(page, "/library/import", ".empty");
  await expect(main.getByRole("link", { name: "Sign in" })).toHaveCount(0);
  await main.getByRole("link", { name: "Analysis board" }).click();
  await expect(page).toHaveURL("/analysis");
});

test("a file of bare positions does not bury the other skipped files", async ({ page, site }) => {
  const folder = join(site.folder, "club");
  mkdirSync(folder);
  for (const name of ["a.fen", "b.fen"]) {
    writeFileSync(join(folder, name), "4k4/8R/9/9/9/9/9/9/9/3K5 w - - 0 1\n".repeat(250));
  }

  await page.goto("/library/import");
  await expect(page.locator("#mining-state")).not.toBeEmpty();
  await page.locator("#folder").setInputFiles(folder);
  await page.getByText("Skipped: 500").click();
  await expect(page.locator("#problems li", { hasText: "club/a.fen" })).toHaveCount(3);
  await expect(page.locator("#problems li", { hasText: "club/b.fen" })).toHaveCount(3);
  await expect(page.locator("#problems li").last()).toHaveText("Not listed: 494 more");
});
