import { expect, test } from "./harness/clock.ts";
import { register } from "./harness/club.ts";
import { GamePage, pair, postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { phone } from "./harness/test.ts";

const smallPhone = { ...phone, viewport: { width: 360, height: 640 } };
const wholly = { ratio: 1 };

test("a returning player is led through the games that wait, most urgent first", async ({
  page: other,
  newVisitor,
  passHours,
}) => {
  const page = await newVisitor(smallPhone);
  await register(page, "Heron");
  const inThree = await pair(page, other, { clock: { days: 3 } });
  const inOne = await pair(page, other, { clock: { days: 1 } });
  await pair(page, other, { clock: { days: 7 } });
  const inTwo = await pair(other, page, { clock: { days: 2 } });

  await page.goto("/");
  const cards = page.locator("#waiting-games .game-card");
  const times = cards.locator(".time-left");
  await expect(times).toHaveText(["24 hr left", "3 days left", "7 days left"]);
  await expect(cards.nth(1)).toBeInViewport(wholly);
  await postAs(other, `/games/${inTwo}/moves`, { ply: 0, move: "h2e2" });
  await expect(cards.nth(1).locator(".board")).toHaveAttribute("data-fen", /1C2C4/);
  await expect(page.locator("#waiting-total")).toHaveText("4");
  await passHours(20);
  await expect(times).toHaveText(["4 hr left", "28 hr left", "2 days left", "6 days left"]);
  await expect(cards.locator(".low")).toHaveCount(1);

  await postAs(other, "/seeks", { clock: { days: 14 }, opponent: "Heron" });
  // The alert stands in for the list while that is below the fold.
  await expect(page.locator(".challenge-alert")).toBeVisible();
  const decline = page.locator("#challenges").getByRole("button", { name: "Decline" });
  await decline.scrollIntoViewIfNeeded();
  await expect(page.locator(".challenge-alert")).toHaveCount(0);
  await decline.press("Enter");
  await expect(page.locator("#challenges")).toBeHidden();

  await cards.first().tap();
  await expect(page).toHaveURL(`/game/${inOne}`);
  await new GamePage(page).play(0, "h2e2");
  await page.getByRole("link", { name: "Next game (3)" }).tap();
  await expect(page).toHaveURL(`/game/${inTwo}`);
  await new GamePage(page).play(1, "h9g7");
  await expect(page.locator("#next-game")).toHaveAttribute("href", `/game/${inThree}`);
});

test("a newcomer sees a live game, or else a classic, above one button", async ({
  page: red,
  newVisitor,
  passHours,
}) => {
  const page = await newVisitor({ ...smallPhone, reducedMotion: "reduce" });
  const board = page.locator("#living-board .board");
  await page.clock.install();
  await page.goto("/");
  await expect(page.getByRole("button", { name: "Play the computer" })).toBeInViewport(wholly);
  await expectFits(page);
  await expectAccessible(page);
  const still = (await board.getAttribute("data-fen")) ?? "";
  await page.clock.runFor(3000);
  await expect(board).toHaveAttribute("data-fen", still);
  await page.getByRole("button", { name: "Let the board move" }).tap();
  await page.clock.runFor(3000);
  await expect(board).not.toHaveAttribute("data-fen", still);

  await passHours(1); // the list of games to watch is kept for a moment
  const id = await pair(red, await newVisitor(), { clock: { initial: 600 } });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.reload();
  await expect(page.getByRole("link", { name: "Playing now" })).toBeInViewport(wholly);
  await postAs(red, `/games/${id}/moves`, { ply: 0, move: "b0c2" });
  await expect(board).toHaveAttribute("data-fen", /1CN4C1/);
  await postAs(red, `/games/${id}/abort`);
  await expect(async () => {
    await page.clock.runFor(5000);
    expect(await page.locator("#classic-caption").isVisible()).toBe(true);
  }).toPass();
});
