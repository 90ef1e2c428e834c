// The analysis board keeps work, and the study pages keep their view.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { BoardDriver } from "./harness/board.ts";
import { createGame, postAs } from "./harness/game.ts";
import { expect, test } from "./harness/test.ts";

const collection = `[Title "名局"]
[Red "楊官璘"]
[Black "胡　榮華"]

1. h2e2 h9g7 1-0

[Red "Lại Lý Huynh"]
[Black "吕钦"]

1. c3c4 0-1
`;

async function expectSaving(page: Page, state: string): Promise<void> {
  await expect(page.locator("#saving")).toHaveAttribute("data-state", state);
}

async function savedSizes(page: Page): Promise<number[]> {
  const { analyses } = await (await page.request.get("/api/v1/analyses")).json();
  return analyses.map((each: { nodes: number }) => each.nodes);
}

async function type(page: Page, ...moves: string[]): Promise<void> {
  const field = page.getByLabel("Type a move");
  for (const move of moves) {
    await field.fill(move);
    await field.press("Enter");
    await expect(field).toHaveValue("");
  }
  await field.blur();
}

/** Lets saves reach the server, and drops its replies for as long as `lost` is set. */
async function loseReplies(page: Page): Promise<{ lost: boolean }> {
  const replies = { lost: true };
  await page.route(/\/api\/v1\/analyses/, async (route) => {
    const response = await route.fetch();
    await (replies.lost ? route.abort() : route.fulfill({ response }));
  });
  return replies;
}

test("a save whose reply is lost does not split the work", async ({ page }) => {
  const replies = await loseReplies(page);
  await postAs(page, "/guests");
  await page.goto("/analysis");
  // The first pair of moves makes the analysis, and the second changes it.
  for (const [lost, next] of [
    ["h2e2", "h9g7"],
    ["h0g2", "i9h9"],
  ] as const) {
    replies.lost = true;
    await type(page, lost);
    await expectSaving(page, "failed");
    replies.lost = false;
    await type(page, next);
    await expectSaving(page, "saved");
  }
  expect(await savedSizes(page)).toEqual([4]);
});

test("a name that is typed on after a lost reply does not split the work", async ({ page }) => {
  const replies = await loseReplies(page);
  await postAs(page, "/guests");
  await page.goto("/analysis?moves=h2e2");
  await page.locator("[data-opens=details]").click();
  const name = page.locator('#details [name="Red"]');
  await name.fill("Hu");
  await expectSaving(page, "failed");
  await name.fill("Hu Ronghua");
  replies.lost = false;
  await expectSaving(page, "saved");
  const { analyses } = await (await page.request.get("/api/v1/analyses")).json();
  expect(analyses).toMatchObject([{ title: expect.stringContaining("Hu Ronghua") }]);
});

test("a collection is filtered in any spelling, and a game is saved once", async ({ page }) => {
  const file = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(collection) };
  const shown = page.locator("#choose-list button:visible");
  for (const typed of ["杨", "胡荣华 楊"]) {
    await page.goto("/analysis");
    await page.locator("#open-file").setInputFiles(file);
    for (const other of ["呂欽", "huynh LAI"]) {
      await page.locator("#choose-filter").fill(other);
      await expect(shown).toHaveText([/^2\./]);
    }
    await page.locator("#choose-filter").fill(typed);
    await expect(shown).toHaveText([/^1\./]);
    await shown.click();
    await expectSaving(page, "saved");
  }
  expect(await savedSizes(page)).toEqual([2]);
});

test("deleted moves come back, beside what was played since", async ({ page }) => {
  const moves = page.locator("#moves button");
  await page.goto("/analysis?moves=h2e2,h9g7,h0g2&ply=2");
  await page.getByLabel("Comment", { exact: true }).fill("Screen horses");
  await page.locator("#delete-move").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(moves).toHaveText(["C2=5"]);
  await type(page, "h9g7", "c3c4");
  await page.getByRole("button", { name: "Bring back the deleted moves" }).click();
  await expect(moves).toHaveText(["C2=5", "H8+7", "H2+3", "2. P7+1"]);
  await expect(page.locator("#undo-delete")).toBeDisabled();

  await page.keyboard.press("End");
  await page.keyboard.press("Delete");
  await expect(moves).toHaveCount(3);
  await page.keyboard.press("Control+z");
  await expect(moves).toHaveText(["C2=5", "H8+7", "H2+3", "2. P7+1"]);
  await expectSaving(page, "saved");
  await page.reload();
  await expect(moves).toHaveCount(4);
  await expect(page.locator("#moves .comment")).toHaveText("Screen horses");
});

test("every board that can be turned stays turned", async ({ page }) => {
  const id = await createGame(page, { opponent: "self" });
  await postAs(page, `/games/${id}/moves`, { ply: 0, move: "h2e2" });
  await postAs(page, `/games/${id}/resign`);
  const board = page.locator("#board");
  for (const path of [`/game/${id}`, `/review/${id}`, "/editor", "/explorer", "/analysis"]) {
    await page.goto(path);
    await expect(page.locator("#board[data-fen]")).toBeVisible();
    if (path.startsWith("/review")) {
      await expect(page.locator("#moves button")).toHaveCount(1);
    }
    await page.locator('#flip, [data-action="flip"]').click();
    await page.reload();
    await expect(board, path).toHaveAttribute("data-orientation", "black");
  }
  await new BoardDriver(page).move("h2e2");
  await expectSaving(page, "saved");
  await page.reload();
  await expect(board).toHaveAttribute("data-orientation", "black");
});

test("an invitation that is copied from a turned board faces whoever joins", async ({
  page,
  newVisitor,
}) => {
  const id = await createGame(page, { opponent: "friend", side: "red" });
  const friend = await newVisitor();
  await friend.goto(`/game/${id}?side=red`);
  await friend.locator('[data-action="join"]').click();
  await expect(friend.locator("#board")).toHaveAttribute("data-orientation", "black");
});

test("the explorer's filter and the library's form outlast a reload and Back", async ({
  page,
  site,
}) => {
  const file = join(site.folder, "games.pgn");
  writeFileSync(file, collection);
  site.run("import", file);
  const filter = page.locator(".explorer-narrowed");
  const chooseSource = async (source: string) => {
    await page.getByRole("button", { name: "Filter", exact: true }).click();
    await page.getByLabel("Source").selectOption(source);
    await page.getByRole("button", { name: "Show", exact: true }).click();
    await expect(page).toHaveURL(new RegExp(`source=${source}`));
  };
  await page.goto("/explorer");
  await chooseSource("imported");
  await page.getByRole("button", { name: "C2=5" }).click();
  await page
    .locator("#explorer")
    .getByRole("link", { name: /楊官璘/ })
    .click();
  await page.getByRole("button", { name: "Opening explorer" }).click();
  await chooseSource("site");
  await page.reload();
  await expect(filter).toHaveText("Played here");
  await expect(filter).toBeVisible();
  await page.goBack();
  await expect(filter).toHaveText("Imported");

  const player = page.getByLabel("Player", { exact: true });
  const found = page.locator(".games .players");
  await page.goto("/library");
  for (const name of ["杨", "吕"]) {
    await player.fill(name);
    await player.press("Enter");
    await expect(page).toHaveURL(new RegExp(encodeURIComponent(name)));
  }
  await page.goBack();
  await expect(found).toHaveText([/楊官璘/]);
  await expect(player).toHaveValue("杨");

  // What was typed but not yet searched for is kept too.
  const from = page.locator("[name=from]");
  await page.locator(".search-form summary").click();
  await from.fill("1990");
  await page.locator("[name=result]").selectOption("1-0");
  await page.locator(".games .open-game").click();
  await page.waitForURL(/analysis/);
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await expect(from).toBeVisible();
    await expect(from).toHaveValue("1990");
    await expect(page.locator("[name=result]")).toHaveValue("1-0");
  }
  await page.getByRole("link", { name: "Clear" }).click();
  await expect(from).toHaveValue("");
  await player.fill("胡");
  await page.getByRole("link", { name: "Clear" }).click();
  await expect(player).toHaveValue("");
});
