import { GamePage, pair, postAs, shortGame } from "./harness/game.ts";
import { expect, phone, test } from "./harness/test.ts";

test("two browsers play a game by link, and then a rematch", async ({ page, newVisitor }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Invite a friend" }).click();
  await page.getByRole("button", { name: "Create the link" }).click();
  const red = new GamePage(page);
  const link = page.getByLabel("Link to this game");
  await expect(link).toHaveValue(/\/game\//);

  const black = new GamePage(await newVisitor(phone));
  await black.page.goto(await link.inputValue());
  const seated = black.page.waitForEvent("load");
  await black.press("Join the game");
  await seated;
  for (const [ply, move] of shortGame.entries()) {
    await (ply % 2 === 0 ? red : black).play(ply, move);
  }
  await expect(red.status).toContainText("Red wins by checkmate");
  await expect(black.status).toContainText("Red wins by checkmate");
  await expect(black.board.element).toHaveAttribute("data-orientation", "black");
  await expect(page.getByRole("img", { name: "Captured: black soldier × 1" })).toBeVisible();

  await black.press("Rematch");
  await red.press("Accept");
  await expect(red.board.element).toHaveAttribute("data-orientation", "black");
  await expect(black.status).toContainText("Your turn");
  await red.press("Abort");
  await expect(black.status).toContainText("Aborted");

  await page.goto("/");
  await expect(page.locator("#people-results .count")).toHaveText(["1", "0", "0"]);
  await expect(page.locator("#people-results .share")).toHaveText(["100%", "0%", "0%"]);
});

test("a timed game has premoves, chat, offers and a spectator", async ({ page, newVisitor }) => {
  const second = await newVisitor();
  const id = await pair(page, second, { clock: { initial: 600, increment: 5, moveLimit: 120 } });
  const red = await GamePage.open(page, id);
  const black = await GamePage.open(second, id);
  const spectator = await GamePage.open(await newVisitor(), id);
  await expect(page.locator("#spectators")).toHaveText("1 spectator");
  await expect(page.locator(".player .clock .time")).toHaveText(["10:00", "10:00"]);

  await spectator.board.click("h2");
  expect(await spectator.board.points("destination")).toEqual([]);
  await expect(spectator.page.locator("#chat")).toBeHidden();

  await black.board.move("h9g7");
  expect(await black.board.points("premove")).toEqual(["g7", "h9"]);
  await red.play(0, "h2e2");
  await spectator.expectPly(2);
  await expect(page.locator("#player-red .clock")).toHaveClass(/running/);
  await expect(page.locator("#player-red .limit")).toContainText("move");

  await page.getByRole("button", { name: "Try moves" }).click();
  await expect(page.locator("#trial .clock.running")).toBeVisible();
  await expect(page.locator("#saved-lines")).toBeHidden();
  await page.locator("#trial").getByRole("button", { name: "Close" }).click();

  // The chariot's way is still blocked when its turn comes, so this premove is dropped.
  await black.expectPly(2);
  await black.board.move("a9a4");
  await red.play(2, "h0g2");
  await black.expectPly(3);
  expect(await black.board.points("premove")).toEqual([]);

  const markup = "<b>good luck</b>";
  await page.getByLabel("Message").fill(markup);
  await red.press("Send");
  await expect(second.getByRole("log")).toHaveText(markup);
  await second.getByLabel("Mute").check();
  await expect(second.getByRole("log")).toBeEmpty();

  await red.press("Take back");
  await black.press("Decline");
  await black.press("Offer draw");
  await black.answerDialog("Offer draw");
  await expect(red.status).toContainText("offers a draw");
  await red.press("Accept");
  await expect(spectator.status).toContainText("Draw");
  await spectator.expectPly(3);
});

test("a player whose clock runs out loses", async ({ page, newVisitor }) => {
  const second = await newVisitor();
  const id = await pair(page, second, { clock: { initial: 1 } });
  const red = await GamePage.open(page, id);
  await red.play(0, "h2e2");
  await red.expectPly(1);
  await postAs(second, `/games/${id}/moves`, { ply: 1, move: "h9g7" });
  await expect(red.status).toContainText("You lost");
  await expect(red.status).toContainText("time");
  await expect(page.locator(".player .clock .time")).toHaveText(["0:01.0", "0:00.0"]);
});

test("a win can be claimed from an opponent who stays away", async ({ page, newVisitor }) => {
  const second = await newVisitor();
  const id = await pair(page, second, { clock: { initial: 600 } });
  await postAs(page, `/games/${id}/moves`, { ply: 0, move: "h2e2" });
  await postAs(second, `/games/${id}/moves`, { ply: 1, move: "h9g7" });
  await GamePage.open(second, id);
  await page.clock.install();
  const red = await GamePage.open(page, id);
  await red.play(2, "h0g2");
  await red.expectPly(3);

  const claim = page.getByRole("button", { name: "Claim the win" });
  await second.goto("about:blank");
  await expect(page.locator("#player-black")).toContainText("away");
  await expect(claim).toBeHidden();
  await page.clock.fastForward(60_000);
  await expect(red.status).toContainText("Your opponent has left");

  // Only this page's clock has moved on, and the server goes by its own.
  const reply = page.waitForResponse(`**/games/${id}/claim`);
  await claim.click();
  await expect(page.locator("#toasts")).toHaveText((await (await reply).json()).detail);

  // Any page of the site will do.
  await second.goto("/rules");
  await expect(claim).toBeHidden();
  await expect(page.locator("#player-black")).not.toContainText("away");
  await expect(red.status).toContainText("Black to move");
});

test("a turn-based game goes on across a restart", async ({ page, newVisitor, site }) => {
  const second = await newVisitor();
  const waiting = await pair(page, second, { clock: { days: 3 } });
  const id = await pair(page, second, { clock: { days: 3 } });
  const red = await GamePage.open(page, id);
  const black = await GamePage.open(second, id);
  await expect(page.locator(".player .clock .time")).toHaveText(["3 days", "3 days"]);
  await red.play(0, "h2e2");
  await black.expectPly(1);

  await site.kill();
  await expect(black.status).toContainText("Reconnecting");
  await black.board.move("h9g7");
  await site.start();
  await red.play(2, "h0g2");
  await black.expectPly(3);

  await second.reload();
  await expect(black.moves).toHaveText(["C2=5", "H8+7", "H2+3"]);
  await page.getByRole("link", { name: "Next game (1)" }).click();
  await expect(page).toHaveURL(`/game/${waiting}`);
});
