import type { Page } from "@playwright/test";
import { password } from "./harness/club.ts";
import { postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

test("a club is set up in the browser, and its page keeps itself up to date", async ({
  page,
  newVisitor,
}) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Set up the club" }).click();
  await page.getByLabel("Your name").fill("Heron");
  await page.locator('[name="password"]').fill(password);
  await press(page, "Make me the organiser");
  await page.getByLabel("Name the club").fill("Riverside 棋社");
  await press(page, "Save");
  await expect(page.locator(".brand")).toHaveText("Riverside 棋社");
  await expectAccessible(page);

  const visitor = await newVisitor(phone);
  await visitor.goto("/club");
  await page.goto("/club");
  await page.getByLabel("New notice").fill("Bring <b>boards</b>");
  await press(page, "Post");
  await expect(visitor.locator("#notices")).toContainText("Bring <b>boards</b>");
  await expect(visitor.locator("#online li")).toHaveText(["Heron"]);
  await expectFits(page);
  await expectAccessible(page);

  await press(page, "Take it down");
  await page.getByRole("dialog").getByRole("button", { name: "Take it down" }).click();
  await expect(visitor.locator("#notices")).toBeHidden();
});

test("cards outlast a lost reply, sign a child in, and can be replaced", async ({
  page,
  newVisitor,
}) => {
  await postAs(page, "/setup/account", { name: "Heron", password });
  await page.goto("/admin/cards");
  await page.locator("#paste textarea").fill("1. 红马\n2. Pháo Đầu\n3. 红马");
  await press(page, "Check the names");
  await page.route(
    "**/api/v1/admin/cards",
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  await press(page, "Make the cards");
  await expect(page.locator("#review [role=alert]")).toContainText("cannot be reached");
  await page.reload();
  await expect(page.locator(".card-name")).toHaveText(["红马", "Pháo Đầu", "红马 2"]);
  await expectFits(page);

  const digits = await page.locator(".card-password").nth(1).textContent();
  const scanned = `/card#${new URLSearchParams({ n: "Pháo Đầu", p: digits ?? "" })}`;
  const child = await newVisitor(phone);
  await child.goto(scanned);
  await press(child, "Sign in");
  await expect(child.locator(".account-link")).toHaveText("Pháo Đầu");

  await page.locator("#paste textarea").fill("pháo đầu");
  await press(page, "Check the names");
  await page.locator("#people select").selectOption({ label: "New card; end the old one" });
  await expectAccessible(page);
  await press(page, "Make the cards");
  await expect(page.locator(".card-name")).toHaveText(["红马", "红马 2", "Pháo Đầu"]);
  await child.goto(scanned);
  await press(child, "Sign in");
  await expect(child.locator("#welcome [role=alert]")).toContainText("no longer works");
});
