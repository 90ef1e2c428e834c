// The games of events: being taken to the board, and adding the moves of a real board.

import type { Page } from "@playwright/test";
import { BoardDriver } from "./harness/board.ts";
import { register } from "./harness/club.ts";
import { GamePage, pair, postAs, shortGame } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import type { Site } from "./harness/site.ts";
import { setHidden } from "./harness/tabs.ts";
import { expect, phone, test } from "./harness/test.ts";

/** Makes an event of two, with the page's visitor as its organiser. Returns its path in the API. */
async function makeEvent(site: Site, page: Page, settings: object, rival: string): Promise<string> {
  await register(page, "red-player");
  site.run("admin", "grant", "red-player");
  const { id } = await postAs(page, "/tournaments", { name: "Spring Open", ...settings });
  await postAs(page, `/tournaments/${id}/entrants`, { text: `red-player\n${rival}` });
  return `/tournaments/${id}`;
}

test("players are taken to their boards, unless they are playing", async ({
  site,
  page,
  newVisitor,
}) => {
  const [busy, friend] = [await newVisitor(phone), await newVisitor()];
  await register(busy, "black-player");
  const clock = { initial: 1800 };
  const event = await makeEvent(site, page, { venue: "online", clock }, "black-player");
  const friendly = await pair(busy, friend, { clock });
  await GamePage.open(busy, friendly);
  const asked = page.waitForResponse("**/pages/news?*");
  await page.goto("/stats");
  await asked;
  await setHidden(page, true);

  const { boards } = await postAs(page, `${event}/rounds/1/pair`, { start: true });
  const address = `/game/${boards[0].game}`;
  await setHidden(page, false);
  await expect(page).toHaveURL(address);
  await expect(page.locator("#game-event")).toHaveText(/Spring Open\s*Round 1/);
  await expect(page.locator("#player-red .clock")).toHaveText(/^first move[0-5]:\d\d$/);
  await expect(page.locator("#controls .button:visible")).toHaveText([
    "Flip",
    "Offer draw",
    "Resign",
  ]);
  await page.goto("/stats");
  await expect(page.locator(".board-alert")).toContainText("Spring Open");

  await expect(busy.locator(".board-alert")).toContainText("Your game in Spring Open has started");
  await expect(busy).toHaveURL(`/game/${friendly}`);
  await postAs(friend, `/games/${friendly}/resign`);
  await expect(busy).toHaveURL(address);

  await postAs(page, `/games/${boards[0].game}/resign`);
  await expect(busy.locator("#controls .primary:visible")).toHaveText("Back to the event");
});

test("moves are added to a game from a real board, and corrected", async ({ site, page }) => {
  const event = await makeEvent(site, page, {}, "Visitor One");
  const { boards } = await postAs(page, `${event}/rounds/1/pair`, { start: true });
  const result = `/api/v1${event}/boards/${boards[0].id}/result`;
  const { game: id } = await (await page.request.put(result, { data: { result: "draw" } })).json();
  await page.setViewportSize({ width: 360, height: 640 });
  const game = await GamePage.open(page, id);
  await expect(game.status).toContainText("Drawn on a real board.");
  await expect(page.locator("span.name")).toHaveText("Visitor One");
  await page.getByRole("link", { name: "Add the moves" }).click();

  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await press("Paste");
  await page.locator("textarea").fill(shortGame.join(" "));
  await press("Put on the board");
  await expect(game.moves).toHaveCount(7);
  await press("Save");
  await expect(game.status).toContainText("contradicts the result");
  await expectFits(page);
  await expectAccessible(page);

  // With the other soldier moved first, only Red's next move still follows.
  await game.moves.first().click();
  await new BoardDriver(page).move("c6c5");
  await expect(page.getByRole("dialog")).toContainText("4 later moves");
  await game.answerDialog("Replace");
  await game.moves.last().click();
  await page.locator("#typed-move input").fill("马8进7");
  await page.keyboard.press("Enter");
  await expect(game.moves).toHaveCount(4);
  await press("Save");

  await game.expectPly(4);
  const { moves } = await (await page.request.get(`/api/v1/games/${id}`)).json();
  expect(moves).toEqual(["b2e2", "c6c5", "e2e6", "h9g7"]);
});
