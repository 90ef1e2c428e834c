// A week of two turn-based games between two members, on a clock that the test puts forward.

import type { Page } from "@playwright/test";
import { expect, test } from "./harness/clock.ts";
import { register } from "./harness/club.ts";
import { GamePage, pair, postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { phone } from "./harness/test.ts";
import { TrialDialog } from "./harness/trial.ts";

const waitingCards = (page: Page) => page.locator("#waiting-games .game-card");
const notices = (page: Page) => page.locator("#notices li span");

test("a week with a conditional line, a warning and holidays", async ({
  page: red,
  newVisitor,
  site,
  passHours,
}) => {
  const black = await newVisitor({ ...phone, viewport: { width: 360, height: 640 } });
  await register(red, "red-player");
  await register(black, "black-player");
  const slower = await pair(red, black, { clock: { days: 7 } });
  const quicker = await pair(red, black, { clock: { days: 3 } });
  const [redsGame, blacksGame] = [new GamePage(red), new GamePage(black)];

  await test.step("on Monday, Red opens both games and saves a reply", async () => {
    await postAs(red, `/games/${slower}/moves`, { ply: 0, move: "c3c4" });
    await GamePage.open(red, quicker);
    await redsGame.play(0, "h2e2");
    await redsGame.expectPly(1);
    const trial = await TrialDialog.open(red);
    await trial.play("h9g7", "h0g2");
    await trial.save();
    await red.goto("/");
    await expect(waitingCards(red)).toHaveCount(0);
  });

  await test.step("on Tuesday, Black is answered at once in the more urgent game", async () => {
    await passHours(23);
    await black.goto("/");
    await expect(black).toHaveTitle(/^\(2 to play\)/);
    await expect(waitingCards(black)).toHaveText([/3 days a move/, /7 days a move/]);
    await waitingCards(black).first().click();
    await blacksGame.play(1, "h9g7");
    await expect(blacksGame.moves).toHaveText(["C2=5", "H8+7", "H2+3"]);

    await postAs(black, `/games/${slower}/moves`, { ply: 1, move: "b7c7" });
    await expect(waitingCards(red)).toHaveText([/7 days a move/]);
    await expect(red.locator(".site-header #waiting-count")).toHaveText("1");
  });

  await test.step("on Thursday, Black is warned once, though the server is killed", async () => {
    await black.goto("/inbox");
    await passHours(55);
    const warning = notices(black).filter({ hasText: "running out against red-player" });
    await expect(warning).toHaveCount(1);
    await expect(black).toHaveTitle(/^\(1 to play · 1 new\)/);
    await black.locator("#read-all").click();
    await expect(notices(black)).toHaveCount(0);
    await site.kill();
    await site.start();
  });

  await test.step("Black takes three days off, and Red sees it", async () => {
    await black.goto("/account");
    await expect(black).toHaveTitle(/^\(1 to play\)/);
    await black.getByLabel("Days", { exact: true }).fill("3");
    await black.getByRole("button", { name: "Start a holiday" }).dblclick();
    await expect(black.locator("#present-holiday")).toContainText("You are on holiday until");
    await expectFits(black);
    await expectAccessible(black);

    await red.goto("/players/black-player");
    await expect(red.locator("#on-holiday")).toContainText("On holiday until");
    await red.goto("/");
    await expect(red.locator("#my-games .game-card")).toContainText("Opponent on holiday");
  });

  await test.step("on Saturday, Black's clock still stands", async () => {
    await passHours(48);
    await GamePage.open(red, quicker);
    await expect(redsGame.status).toContainText("On holiday until");
    await expect(red.locator("#player-black .clock")).toContainText("17 hr");
    await expect(red.locator("#player-black .clock")).toHaveClass("clock paused");
  });

  await test.step("on Sunday, the holiday ends and Black moves", async () => {
    await black.goto("/inbox");
    await passHours(25);
    await expect(red.locator("#player-black .clock")).toContainClass("running low");
    await expect(red.locator("#player-black .clock")).toContainText("16 hr");
    await expect(notices(black)).toHaveText([/^Your holiday is over/]);
    await notices(black).click();
    await blacksGame.play(3, "i9h9");
    await expect(red).toHaveTitle(/^\(2 to play\) Your turn/);
  });

  await test.step("Red forgets the slower game, and is saved by an automatic holiday", async () => {
    await red.goto("/account");
    await red.getByLabel("Start a holiday instead of losing").check();
    await expect(red.getByText("A holiday will start").first()).toBeVisible();
    await red.goto("/");
    await passHours(41);
    await expect(waitingCards(red)).toHaveText([/You are on holiday\s+1 hr left/, /31 hr left/]);
    await waitingCards(red).first().click();
    await expect(redsGame.status).toContainText("until your next move");
    await redsGame.play(2, "b2e2");
    await red.locator("#next-game").click();
    await expect(red).toHaveURL(`/game/${quicker}`);
    await expect(red.locator("#player-red .clock")).toHaveClass(/running/);
    await expect(red.locator("#player-red .clock")).toContainText("31 hr");
  });
});
