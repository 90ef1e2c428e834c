import { pairRated, register } from "./harness/club.ts";
import { GamePage, postAs } from "./harness/game.ts";
import { checkPage, expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

const gameAddress = /\/game\/\w+$/;

test("two strangers meet by quick pairing", async ({ page, newVisitor }) => {
  const other = await newVisitor(phone);
  await page.goto("/lobby");
  await other.goto("/lobby");

  const tile = page.getByRole("button", { name: "5+3" });
  await tile.click();
  await expect(tile).toHaveAttribute("aria-pressed", "true");
  await expect(other.locator("#open-seeks li")).toContainText("5 min + 3 s");
  await tile.click();
  await expect(other.locator("#open-seeks li")).toHaveCount(0);

  await tile.click();
  await other.getByRole("button", { name: "5+3" }).tap();
  await page.waitForURL(gameAddress);
  await other.waitForURL(page.url());
});

test("a challenge finds a member anywhere, and starts a rated game", async ({
  page,
  newVisitor,
}) => {
  const black = await newVisitor();
  await register(page, "red-player");
  await register(black, "black-player");
  await page.goto("/players/black-player");
  await page.getByRole("link", { name: "Challenge" }).click();
  await expect(page.getByLabel("Opponent", { exact: true })).toHaveValue("black-player");
  await page.getByLabel("Red", { exact: true }).check();
  await expectFits(page);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Send the offer" }).click();
  await expect(page.locator("#my-seeks li")).toContainText("Rated");

  await black.goto("/leaderboard");
  await black.getByRole("link", { name: "Answer" }).click();
  await expect(black.locator("#challenges li")).toContainText("You play Black");
  await black.getByRole("button", { name: "Accept" }).click();
  await page.waitForURL(gameAddress);
  await new GamePage(page).play(0, "h2e2");
  await new GamePage(black).expectPly(1);
  await postAs(black, `/games/${page.url().split("/").at(-1)}/resign`);
  await expect(page.locator("#player-red")).toContainText("+162");
});

test("a full lobby fits in every language", async ({ page, newVisitor }) => {
  const other = await newVisitor();
  await register(page, "red-player");
  await register(other, "W".repeat(30));
  await pairRated(page, other);
  await postAs(page, "/seeks", { rated: true, clock: { days: 3 } });
  await postAs(other, "/seeks", { clock: { days: 2 }, opponent: "red-player" });
  await postAs(other, "/seeks", { clock: { days: 1 }, handicap: "nine-pieces", rules: "casual" });

  await checkPage(page, "/lobby", "main:has(#open-seeks li):has(.watch-card) #my-turn a");
  await expect(page.locator("#open-seeks li")).toContainText("You give up: Soldiers");
  await page.locator("#my-turn a").click();
  await page.waitForURL(gameAddress);
});

test("a member and a guest who press the same tile play unrated", async ({ page, newVisitor }) => {
  const guest = await newVisitor();
  await register(page, "red-player");
  await page.goto("/lobby");
  await guest.goto("/lobby");
  await page.getByRole("button", { name: "5+3" }).click();
  await expect(guest.locator("#open-seeks li")).toContainText(/Unrated\s*Play/);
  await guest.getByRole("button", { name: "5+3" }).click();
  await page.waitForURL(gameAddress);
  await guest.waitForURL(page.url());
});

test("a challenge to a blank name is no offer to anyone", async ({ page }) => {
  await page.goto("/lobby");
  await page.getByRole("button", { name: "Challenge a player" }).click();
  await page.getByLabel("Opponent", { exact: true }).fill("   ");
  await page.getByRole("button", { name: "Send the offer" }).click();
  await expect(page.getByRole("alert")).toHaveText("No player has that name.");
});
