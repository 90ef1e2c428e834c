import type { Page } from "@playwright/test";
import { password, playRated, register } from "./harness/club.ts";
import { createGame, postAs } from "./harness/game.ts";
import { checkPage } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

async function submitCredentials(page: Page, name: string, secret = password): Promise<void> {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Password", { exact: true }).fill(secret);
  await page.keyboard.press("Enter");
}

test("a guest registers, keeps a game, signs in again and leaves", async ({ page, newVisitor }) => {
  await register(await newVisitor(), "elephant");
  const id = await createGame(page, { opponent: "computer" });

  await checkPage(page, "/signin?register&next=/account", "#credentials button:enabled");
  await submitCredentials(page, "eIephant");
  await expect(page.getByRole("alert")).toContainText("looks just like it");
  await submitCredentials(page, "炮 Mã");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("炮 Mã");

  await page.getByRole("button", { name: "New API token" }).click();
  await page.getByLabel("What it is for").fill("<b>bot</b>");
  await page.getByRole("dialog").getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
  await expect(page.locator("#secret-text")).toHaveText(/^\w{26}$/);
  await checkPage(page, "/account", "#tokens li");
  await expect(page.locator("#tokens")).toContainText("<b>bot</b>");
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(page.locator("#tokens li")).toHaveCount(0);

  await page.locator("#sign-out").click();
  await page.waitForURL("/");
  const asGuest = await createGame(page, { opponent: "computer" });
  await page.goto("/signin?next=//elsewhere.invalid/");
  await submitCredentials(page, "炮 mã");
  await page.waitForURL("/lobby");
  const { games } = await (await page.request.get("/api/v1/games")).json();
  expect(games.map((game: { id: string }) => game.id)).toEqual([asGuest, id]);

  await page.goto("/account");
  await page.getByRole("button", { name: "Delete my account" }).click();
  await page.getByRole("dialog").getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Delete it for good" }).click();
  await expect(page.getByRole("link", { name: "Sign in" })).toBeVisible();
});

test("an admin from the command line runs the club", async ({ page, site, newVisitor }) => {
  const [red, black] = [await newVisitor(), await newVisitor()];
  await register(red, "red-player");
  await register(black, "black-player");
  const id = await playRated(red, black, black);

  const issued = site.run("admin", "create", "organiser").trim();
  await page.goto("/admin");
  await submitCredentials(page, "organiser", issued);
  await page.waitForURL("/admin");
  const confirm = (name: string) => page.getByRole("dialog").getByRole("button", { name }).click();

  await expect(page.locator("#members li")).toHaveCount(3);
  await page.getByLabel("Black wins").check();
  const propose = async (path: string) => {
    await page.getByLabel("The game’s link or ID").fill(`${site.url}${path}`);
    await page.getByRole("button", { name: "Set the result" }).click();
    await expect(page.getByRole("dialog")).toContainText("red-player (Red) against black-player");
  };
  for (const path of [`/review/${id}`, `/analysis?game=${id}&ply=2`]) {
    await propose(path);
    await confirm("Cancel");
  }
  await propose(`/game/${id}?lang=en`);
  await confirm("Set the result");
  await expect(page.locator("#log li").first()).toContainText("Black wins");
  const profile = await (await page.request.get("/api/v1/players/black-player")).json();
  expect(profile.ratings[0].rating).toBe(1662);

  const member = page.locator("#members li", { hasText: "red-player" });
  await member.getByRole("button", { name: "Ban" }).click();
  await confirm("Ban");
  await expect(member).toContainText("Banned");
  await page.getByLabel("Anyone may register").uncheck();
  await expect(page.locator("#log li").first()).toContainText("Registration closed");
  await checkPage(page, "/admin", "#log li");
  await expect(page.locator("#menu [aria-current]")).toHaveAttribute("href", "/admin");
  await expect(page.locator("#backups .command").last()).toHaveText(
    "chuhe serve --db restored.db --listen :8080",
  );
});

test("a banned browser can sign out, or go on as a guest", async ({ page, site, newVisitor }) => {
  const other = await newVisitor();
  for (const [each, name] of [
    [page, "red-player"],
    [other, "black-player"],
  ] as const) {
    await register(each, name);
    site.run("admin", "ban", name);
  }
  await checkPage(other, "/lobby", "#ban-notice");
  await other.getByRole("button", { name: "Sign out" }).click();
  await other.waitForURL("/");
  await expect(other.locator("#ban-notice")).toHaveCount(0);

  await page.goto("/puzzles");
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator("#board .mark")).toHaveCount(1);
  await expect(page.locator("#ban-notice")).toHaveCount(0);
  await page.goto("/new");
  await page.locator("#start-game").click();
  await page.waitForURL(/\/game\//);
});

test("the organiser's lists go on, and keep their length after a change", async ({
  page,
  site,
}) => {
  await register(page, "organiser");
  site.run("admin", "grant", "organiser");
  for (let number = 1; number <= 21; number++) {
    await postAs(page, "/admin/players", { name: `member ${number}` });
  }
  await page.goto("/admin");
  await page.locator("#more-members").click();
  await page.locator("#more-log").click();
  await expect(page.locator("#log li")).toHaveCount(20);
  const members = page.locator("#members li");
  await expect(members).toHaveCount(22);
  await members.nth(20).getByRole("button", { name: "Ban" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Ban" }).click();
  await expect(members.nth(20)).toContainText("Banned");
  await expect(page.locator("#more-members")).toBeHidden();
  await page.getByLabel("Find by name").fill("member 2");
  await expect(members).toHaveCount(3);
});
