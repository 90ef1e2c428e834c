import { password } from "../../browser/harness/club.ts";
import { listed, usualResult } from "../../browser/harness/evening.ts";
import { EventPage } from "../../browser/harness/events.ts";
import { expect, phone, test } from "../../browser/harness/test.ts";
import { picture } from "./picture.ts";

test("an organiser runs an evening for fourteen", async ({ page, newVisitor }) => {
  test.slow();
  const take = async (name: string, selector: string) => {
    await page.mouse.move(0, 0);
    await expect(page.locator("#toasts")).toBeEmpty();
    await picture(name, page.locator(selector));
  };

  await page.goto("/");
  await page.getByRole("link", { name: "Set up the club" }).click();
  await page.getByLabel("Your name").fill("organiser");
  await page.locator('[name="password"]').fill(password);
  await take("set-up", ".steps");
  await page.getByRole("button", { name: "Make me the organiser" }).click();
  await expect(page.getByLabel("Name the club")).toBeVisible();

  const arbiter = await EventPage.create(page, "Friday evening", () =>
    take("new-event", "#event-form"),
  );
  await arbiter.addPlayers(listed);
  const lotus = await EventPage.open(await newVisitor(phone), arbiter.path);
  const maple = await EventPage.open(await newVisitor(phone), arbiter.path);
  await lotus.join("Lotus");
  await maple.join("Maple");
  await expect(arbiter.desk).toContainText("13 players are ready.");

  const enterResults = async (first = 0, last?: number) => {
    for (const pair of (await arbiter.pairs()).slice(first, last)) {
      await arbiter.enterResult(pair[0], usualResult(pair));
    }
  };
  await arbiter.pair(1);
  await enterResults(0, 3);
  await lotus.press("I lost");
  await expect(arbiter.boards.locator(".report")).toBeVisible();
  await take("round", "#event");
  await lotus.me.getByRole("button", { name: "Take my report back" }).click({ trial: true });
  await picture("report", lotus.me);
  await enterResults(3);

  await arbiter.addPlayers(["Nettle"]);
  for (const round of [2, 3]) {
    await arbiter.pair(round);
    await enterResults();
  }
  await arbiter.openCard("Fern");
  await take("player-card", "#card");
  await arbiter.press("Withdraw", arbiter.dialog);
  await arbiter.closeDialog();

  await arbiter.press("Round 2");
  await expect(page.locator("#round-head h2")).toHaveText("Round 2");
  await arbiter.boards.first().locator('[aria-pressed="false"]').first().click();
  for (const round of [4, 5]) {
    await arbiter.pair(round);
    await enterResults();
  }
  await expect(page.locator("#winners")).toBeVisible();
  await take("final-standings", "#event");
});
