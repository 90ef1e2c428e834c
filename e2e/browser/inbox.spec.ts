import { register } from "./harness/club.ts";
import { createGame, GamePage, pair, postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { setHidden } from "./harness/tabs.ts";
import { expect, phone, test } from "./harness/test.ts";

const turnBased = { clock: { days: 3 } };

test("a guest's header, title and inbox follow their games in every tab", async ({
  page: red,
  newVisitor,
}) => {
  const guest = await newVisitor({ ...phone, viewport: { width: 360, height: 640 } });
  await register(red, "red-player");
  const [first, second] = [await pair(red, guest, turnBased), await pair(red, guest, turnBased)];
  const behind = await guest.context().newPage();
  await behind.goto("/stats");
  await setHidden(behind, true);
  await guest.goto("/inbox");
  await expect(guest.locator("#notices .empty")).toBeVisible();

  for (const id of [first, second]) {
    await postAs(red, `/games/${id}/moves`, { ply: 0, move: "h2e2" });
  }
  await postAs(red, `/games/${first}/chat`, { text: "Hello" });
  await postAs(red, `/games/${first}/chat`, { text: "Good luck" });
  await postAs(red, `/games/${second}/draw`);
  await expect(behind).toHaveTitle(/^\(2 to play · 2 new\) Statistics/);
  await expect(guest.locator(".header-count")).toHaveText(["2", "2"]);
  const rows = guest.locator("#notices li span");
  await expect(rows).toHaveText([
    "red-player offers a draw.",
    "red-player has sent you 2 messages.",
    "It is your turn against red-player.",
    "It is your turn against red-player.",
  ]);
  await expectFits(guest);
  await expectAccessible(guest);

  await guest.getByRole("link", { name: "2 messages" }).click();
  await expect(behind).toHaveTitle(/^\(2 to play · 1 new\)/);
  await new GamePage(guest).play(1, "h9g7");
  await expect(guest).toHaveTitle(/^\(1 to play · 1 new\) Red to move/);

  await guest.locator("#unread-count").click();
  await guest.getByRole("button", { name: "Mark as read" }).first().click();
  await expect(rows).toHaveText(["It is your turn against red-player."]);
  await guest.locator("#read-all").click();
  await expect(guest.locator("#notices .empty")).toBeVisible();
  await expect(behind).toHaveTitle(/^\(1 to play\) Statistics/);
});

test("alerts stand in a row, and a game that starts fetches its player", async ({
  page,
  newVisitor,
}) => {
  const other = await newVisitor();
  await register(other, "black-player");
  for (const days of [1, 2, 3]) {
    await postAs(page, "/seeks", { clock: { days }, opponent: "black-player" });
  }
  await other.goto("/stats");
  const alerts = other.locator(".challenge-alert");
  await expect(alerts).toHaveText([/3 days/, /2 days/]);
  await alerts.first().getByRole("button").click();
  await expect(alerts).toHaveText([/2 days/, /1 day/]);
  await expect(other.locator("#unread-count")).toHaveText("2");

  const id = await createGame(page, { opponent: "friend", clock: { initial: 1800 } });
  await GamePage.open(page, id);
  await page.goto("/stats");
  await postAs(other, `/games/${id}/join`);
  await expect(page).toHaveURL(`/game/${id}`);
  // Whoever has started the game themselves is only reminded.
  await expect(other.locator(".board-alert")).toContainText("Your game against Guest has started.");
  await expect(other).toHaveURL("/stats");
});
