import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { register } from "./harness/club.ts";
import { createGame, GamePage, pair, postAs } from "./harness/game.ts";
import { expect, phone, test } from "./harness/test.ts";

const turnBased = { clock: { days: 3 } };

/** Collects, for each of the page's sockets of events, whether it began by asking for a reload. */
function watchStarts(page: Page): boolean[] {
  const reloads: boolean[] = [];
  page.on("websocket", (socket) => {
    socket.on("framereceived", ({ payload }) => {
      const message = JSON.parse(String(payload));
      if (socket.url().includes("/events/socket") && message.type === "start") {
        reloads.push(message.reload);
      }
    });
  });
  return reloads;
}

test("a challenge shows on any page, and goes when it is withdrawn", async ({
  page,
  newVisitor,
}) => {
  const other = await newVisitor(phone);
  await register(page, "red-player");
  await register(other, "black-player");
  const starts = watchStarts(other);
  await other.goto("/rules");
  await expect.poll(() => starts).toEqual([true]);

  await postAs(page, "/seeks", { ...turnBased, opponent: "black-player" });
  await expect(other.locator(".challenge-alert")).toContainText("red-player");
  await page.goto("/lobby");
  await page.getByRole("button", { name: "Withdraw" }).click();
  await expect(other.locator(".challenge-alert")).toHaveCount(0);
});

test("a challenge still shows after the server has failed once", async ({ page, newVisitor }) => {
  const other = await newVisitor();
  await register(page, "red-player");
  await register(other, "black-player");
  await page.clock.install();
  const fetched = page.waitForResponse("**/pages/news?*");
  await page.goto("/rules");
  await fetched;

  await page.route("**/pages/news?*", (route) => route.abort(), { times: 1 });
  const failed = page.waitForEvent("requestfailed");
  await postAs(other, "/seeks", { ...turnBased, opponent: "red-player" });
  await failed;
  await expect(async () => {
    await page.clock.fastForward(5_000);
    await expect(page.locator(".challenge-alert")).toContainText("black-player", { timeout: 200 });
  }).toPass({ timeout: 20_000 });
});

test("a challenge waits until the game in progress is over", async ({ page, newVisitor }) => {
  const other = await newVisitor();
  await register(page, "red-player");
  const id = await pair(page, other);
  await postAs(other, "/seeks", { ...turnBased, opponent: "red-player" });
  const fetched = page.waitForResponse("**/pages/news?*");
  const game = await GamePage.open(page, id);
  await fetched;
  await game.play(0, "h2e2");
  await game.expectPly(1);
  await expect(page.locator(".challenge-alert")).toHaveCount(0);
  await postAs(other, `/games/${id}/resign`);
  await expect(page.locator(".challenge-alert")).toBeVisible();
});

test("my games follow the opponent through a lost connection and a kill", async ({
  page,
  newVisitor,
  site,
}) => {
  const red = await newVisitor();
  const id = await pair(red, page, turnBased);
  const starts = watchStarts(page);
  await page.goto("/");
  const card = page.locator(".game-card");
  await expect(card).toContainText("Red to move");
  await card.focus();

  await page.context().setOffline(true);
  await (await GamePage.open(red, id)).play(0, "h2e2");
  await new GamePage(red).expectPly(1);
  await expect(card).toContainText("Red to move");
  await page.context().setOffline(false);
  await expect(card).toContainText("Your turn");
  await expect(card.locator(".board")).toHaveAttribute("data-fen", /1C2C4/);

  await site.kill();
  site.run("admin", "result", id, "0-1");
  await site.start();
  await expect(card).toContainText("You won");
  await expect(card).toBeFocused();
  expect(starts.slice(0, 3)).toEqual([true, false, false]);
});

test("the home page lists more games on request", async ({ page }) => {
  for (let count = 0; count < 7; count++) {
    await createGame(page, { opponent: "self" });
  }
  await page.goto("/");
  await expect(page.locator(".game-card")).toHaveCount(6);
  await page.locator("#more-games").click();
  await expect(page.locator(".game-card")).toHaveCount(7);
  await expect(page.locator("#more-games")).toBeHidden();
});

test("a stranger has no socket of events until they join a game", async ({ page, newVisitor }) => {
  const red = await newVisitor();
  const id = await createGame(red, { opponent: "friend", ...turnBased });
  const sockets: string[] = [];
  page.on("websocket", (socket) => sockets.push(new URL(socket.url()).pathname));
  await page.goto("/");
  await page.goto("/lobby");
  await expect(page.locator("#lobby")).toHaveAttribute("data-ready", "true");
  expect(sockets).toEqual(["/api/v1/pages/lobby/socket"]);
  expect((await page.request.get("/api/v1/me")).status()).toBe(401);

  await GamePage.open(page, id);
  await page.locator("#join button").click();
  await expect(page.locator("#game")).toHaveAttribute("data-status", "playing");
  await pair(page, red, turnBased);
  await expect(page.getByRole("link", { name: "Next game (1)" })).toBeVisible();
});

test("the mining is followed to its end", async ({ page, site }) => {
  const file = join(site.folder, "mate.pgn");
  writeFileSync(file, '[FEN "3ak4/4a4/9/9/9/9/r8/8r/1C7/5K3 b"]\n\n1... a3a4 2. b1b9\n');
  site.run("import", file);
  await page.goto("/library/import");
  await expect(page.locator("#mining progress")).toHaveAttribute("value", "0");
  await page.locator("#mining button").click();
  await expect(page.locator("#mining progress")).toHaveAttribute("value", "1");
  await expect(page.locator("#mining button")).toBeDisabled();
});
