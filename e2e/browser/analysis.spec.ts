import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { BoardDriver } from "./harness/board.ts";
import { createGame, postAs } from "./harness/game.ts";
import { checkPage, expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

const start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

const annotatedGame = {
  fen: start,
  tags: [{ name: "Title", value: "中炮对屏风马" }],
  nodes: [
    { parent: 0, move: "h2e2", comment: "<i>当头炮</i>" },
    { parent: 1, move: "h9g7" },
    { parent: 2, move: "h0g2" },
  ],
};

async function dropFile(page: Page, name: string, base64: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name = "", base64 = ""]) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      transfer.items.add(new File([bytes], name));
      return transfer;
    },
    [name, base64],
  );
  await page.dispatchEvent("#board", "dragover", { dataTransfer });
  await page.dispatchEvent("#board", "drop", { dataTransfer });
}

async function expectSaved(page: Page): Promise<void> {
  await expect(page.locator("#saving")).toHaveAttribute("data-state", "saved");
}

function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

test("a dropped XQF file gains a variation, is shared and exported", async ({
  page,
  newVisitor,
}) => {
  const xqf = await postAs(page, "/analysis/export?format=xqf", annotatedGame);
  const board = new BoardDriver(page);
  const mainLine = page.locator("#moves .move-row button");
  const variation = page.locator("#moves .variation button");
  await page.goto("/analysis");
  await dropFile(page, "game.xqf", xqf.content);
  await expect(page.locator("h1")).toHaveText("中炮对屏风马");
  await expect(page.locator("#moves .comment")).toHaveText("<i>当头炮</i>");

  await page.keyboard.press("ArrowRight");
  await board.move("b9d8");
  await expect(page.locator("#remark")).toContainText("horse");
  await expect(page.locator("#remark")).not.toContainText("b9d8");
  await board.move("h7e7");
  await board.drag("h0g2");
  await expect(variation).toHaveText(["1… C8=5", "2. H2+3"]);
  await page.getByLabel("Comment", { exact: true }).fill("Same side");
  await press(page, "Good move");
  await press(page, "Draw arrows and rings");
  await board.move("i0h0");
  await expectSaved(page);

  await page.reload();
  await expect(page.locator("#moves [aria-current]")).toHaveText("2. H2+3!");
  await expect(board.element.locator('.arrow[data-move="i0h0"]')).toBeVisible();
  await press(page, "Share and export");
  await expect(page.locator("#share-link")).toHaveValue(page.url());
  await expectFits(page);
  const download = page.waitForEvent("download");
  await press(page, "PGN");
  const pgn = await readFile(await (await download).path(), "utf8");
  expect(pgn.replace(/\s+/g, " ")).toMatch(/\( ?1\.\.\. C8.5 2\. H2\+3.*Same side \[%cal Gi0h0\]/);
  await press(page, "Close");

  const friend = await newVisitor(phone);
  await friend.goto(page.url());
  await press(friend, "Make it the main line");
  await expectSaved(friend);
  await expect(friend.locator("#moves .variation button")).toHaveText(["1… H8+7", "2. H2+3"]);
  expect(new URL(friend.url()).pathname).not.toBe(new URL(page.url()).pathname);

  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Delete");
  await press(page, "Delete");
  await expect(mainLine).toHaveText(["C2=5", "C8=5", "H2+3!"]);
});

test("two windows never undo each other's work", async ({ page, context }) => {
  const { id } = await postAs(page, "/analyses", annotatedGame);
  const other = await context.newPage();
  for (const each of [page, other]) {
    await each.goto(`/analysis/${id}`);
  }
  for (const [each, move] of [
    [page, "P7+1"],
    [other, "炮八平五"],
  ] as const) {
    await each.getByLabel("Type a move").fill(move);
    await each.keyboard.press("Enter");
    await expect(each.locator("#moves .variation")).toBeVisible();
    await expectSaved(each);
  }
  await press(other, "My analyses");
  await expect(other.locator("#saved-entries li")).toHaveCount(2);
});

test("pasted text, and one game of several", async ({ page }) => {
  await page.goto("/analysis");
  await press(page, "Open a game");
  const text = page.locator("#open-text");
  await text.fill("a shopping list");
  await press(page, "Open");
  await expect(page.locator("#open-problem")).toContainText("No game");
  await text.fill(
    '[Red "first"]\n\n1. h2e2 *\n\n[Red "second"]\n\n1. 炮八平五 马２进３ 2. 帅五进二 *',
  );
  await press(page, "Open");
  await page.getByRole("button", { name: "second" }).click();
  await expect(page.locator("#moves button")).toHaveText(["C8=5", "H2+3"]);
  await expect(page.locator("#warnings")).toContainText("帅五进二");
});

test("the engine analyses a site game, which can be played on", async ({ page }) => {
  const fen = "1nbakab2/9/7r1/p1p1p1p1p/9/9/P1P1P1P1P/7R1/9/1NBAKAB2 w - - 0 1";
  const id = await createGame(page, { opponent: "self", fen });
  await postAs(page, `/games/${id}/moves`, { ply: 0, move: "d0e1" });
  await page.goto(`/analysis?game=${id}&ply=1`);
  await page.getByRole("switch").check();
  const best = page.locator("#engine-lines li").first();
  await expect(best.locator(".score")).toHaveClass(/black/);
  await expect(page.locator("#engine-lines li")).toHaveCount(3);
  await expect(page.locator("#eval-bar")).not.toHaveClass(/idle/);
  await expectFits(page);
  await expectAccessible(page);
  await best.getByRole("button", { name: "1… R8+5" }).click();
  await expect(page.locator("#moves [aria-current]")).toHaveText("R8+5");
  await page.getByRole("switch").uncheck();

  await page.getByRole("link", { name: "Play on against the computer" }).click();
  await expect(page.locator("[name=fen]")).toHaveValue(/\/7r1\/4A4\/1NB1KAB2 w/);
});

test("a library game, beside the explorer", async ({ page, site }) => {
  const file = join(site.folder, "game.pgn");
  await writeFile(file, '[Red "red-player"]\n\n1. h2e2 h9g7 2. h0g2 i9h9 1-0');
  site.run("import", file);
  await page.goto("/analysis?library=1&ply=1");
  await expect(page.locator("h1")).toContainText("red-player");
  await press(page, "Opening explorer");
  await page.locator("#explorer").getByRole("button", { name: "H8+7" }).click();
  await expect(page.locator("#annotated")).toHaveText("1… H8+7");
  await expect(page.locator("#explorer").getByRole("button", { name: "H2+3" })).toBeVisible();
  await expectFits(page);
});

test("the editor explains an impossible position", async ({ page }) => {
  const board = new BoardDriver(page);
  await page.goto("/editor");
  await press(page, "Generals only");
  await press(page, "red elephant");
  await board.click("e3");
  await expect(page.locator("#verdict")).toContainText("can never reach file 5 (row 4)");
  await expect(page.locator("#analyse")).toHaveAttribute("aria-disabled", "true");
  await board.click("e3");
  await press(page, "red chariot");
  await board.click("a0");
  await page.getByLabel("Black to move").check();
  await expect(page.locator("#analyse")).toHaveAttribute("href", /R2K5\+b/);
  await page.locator("#analyse").click();
  await expect(page).toHaveURL(/analysis/);
  await board.expectPosition("4k4/9/9/9/9/9/9/9/9/R2K5");
});

test("the analysis board and the editor fit and are accessible", async ({ page }) => {
  const { id } = await postAs(page, "/analyses", annotatedGame);
  await checkPage(page, `/analysis/${id}`, "#moves button");
  await checkPage(
    page,
    `/editor?fen=${encodeURIComponent("9/9/9/9/9/9/9/9/9/3BK4 w")}`,
    "#verdict li",
  );
});

test("the analysis board works where the browser refuses storage", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  await page.goto("/analysis");
  await page.locator("#engine-switch").check();
  await expect(page.locator("#engine-lines .line-move").first()).toBeVisible();
});
