// The arbiter's rarer steps on an event's page, and taps that must land where they were aimed.

import { register } from "./harness/club.ts";
import { becomeOrganiser, EventPage } from "./harness/events.ts";
import { postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

test("an arbiter's taps, and the ways on when no pairing is left", async ({ site, newVisitor }) => {
  const page = await newVisitor(phone);
  await becomeOrganiser(page, site);
  const { id } = await postAs(page, "/tournaments", { name: "Too long", rounds: 4 });
  const api = `/tournaments/${id}`;
  await postAs(page, `${api}/entrants`, { text: "Aspen\nBirch\nCedar\nDaisy" });
  const arbiter = await EventPage.open(page, `/events/${id}`);
  await arbiter.pair(1);

  const placeOf = async (board: number, name: string) => {
    const button = arbiter.boards.nth(board).getByRole("button", { name });
    await button.click({ trial: true });
    const { x = 0, y = 0 } = (await button.boundingBox()) ?? {};
    return [x + 20, y + 20] as const;
  };
  await test.step("quick taps all count, and move no row", async () => {
    const last = await placeOf(1, "Draw");
    const [x, y] = await placeOf(0, "Draw");
    // The first is a slip onto "Red wins", near enough to the next to pass for a double tap.
    await page.touchscreen.tap(x - 30, y);
    await page.touchscreen.tap(x, y);
    await page.touchscreen.tap(...last);
    await expect(page.locator(".pairing-score")).toHaveText(["1–1", "1–1"]);
    await expect(arbiter.desk).toContainText("Pair round 2");
    expect(await placeOf(1, "Draw")).toEqual(last);
  });

  await test.step("a row that has just replaced another takes no tap", async () => {
    expect(await page.evaluate(tapAsBoardsChange, `/api/v1${api}/rounds/2/pair`)).toBe("ignored");
  });

  for (const round of [2, 3]) {
    await expect(page.locator("#round-head h2")).toHaveText(`Round ${round}`);
    await arbiter.press("Draw", arbiter.boards.first());
    await arbiter.press("Draw", arbiter.boards.last());
    await arbiter.press(`Pair round ${round + 1}`);
  }
  await expect(arbiter.dialog).toContainText("No pairing is left");
  await arbiter.press("Break as few rules as possible");
  await expect(page.locator(".breaches")).toContainText("have already met.");
});

/** Runs in the browser. It pairs as another arbiter would, and taps as the boards change. */
function tapAsBoardsChange(pairing: string): Promise<string> {
  const list = document.querySelector("#boards ul") as HTMLElement;
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      const button = list.querySelector('[name="result"]') as HTMLElement;
      button.click();
      resolve(button.getAttribute("aria-disabled") === "true" ? "sent" : "ignored");
    });
    observer.observe(list, { childList: true });
    const headers = { "Content-Type": "application/json" };
    void fetch(pairing, { method: "POST", headers, body: JSON.stringify({ start: true }) });
  });
}

test("a player's card, a mixed event's boards, and a file", async ({ page, site, newVisitor }) => {
  await becomeOrganiser(page, site);
  const settings = { name: "Mixed".repeat(16), venue: "mixed", clock: { days: 3 }, halfByes: 1 };
  const api = `/tournaments/${(await postAs(page, "/tournaments", settings)).id}`;
  await postAs(page, `${api}/entrants`, { text: "Aspen 1900\nBrich 1800\nCedar 1700\nDaisy 1600" });
  const arbiter = await EventPage.open(page, api.replace("tournaments", "events"));
  const other = await newVisitor(phone);
  await register(other, "birch-player");
  const fold = async (title: string) => {
    const details = arbiter.dialog.locator("details", { hasText: title });
    await details.locator("summary").click();
    return details;
  };

  await arbiter.openCard("Brich");
  const naming = await fold("Name and rating");
  await naming.getByLabel("Name").fill("Birch");
  // Another's change leaves the fold open, and what is typed in it.
  await postAs(page, `${api}/entrants`, { text: "organiser, 1500" });
  await expect(arbiter.desk).toContainText("5 players are ready.");
  await arbiter.press("Save", naming);
  await expect(page.locator("#card-title")).toHaveText("Birch");
  const apart = await fold("Keep apart");
  await apart.getByLabel("Never pair with").selectOption("Cedar");
  await arbiter.press("Add", apart);
  await expect(apart.locator("summary")).toHaveText("Keep apart (1)");
  const tying = await fold("Tie to a member");
  await tying.getByLabel("Member’s name").fill("nobody");
  await arbiter.press("Save", tying);
  await expect(arbiter.dialog.getByRole("alert")).toBeInViewport();
  await expectFits(page);
  await expectAccessible(page);
  await tying.getByLabel("Member’s name").fill("birch-player");
  await arbiter.press("Save", tying);
  await expect(tying).toHaveCount(0);
  await arbiter.closeDialog();

  await arbiter.openCard("Daisy");
  await arbiter.press("Leave out of this round", await fold("Byes"));
  await arbiter.closeDialog();
  const birch = await EventPage.open(other, arbiter.path);
  await birch.press("Play by phone");
  await birch.me.getByText("Miss a round, or leave").click();
  await birch.me.getByRole("button", { name: "Round 2" }).click();
  await expect(birch.me.locator('[aria-pressed="true"]')).toHaveText([/phone/, /Round 2\s*1 pts/]);
  await expectFits(other);

  await arbiter.pair(1);
  await expect(page.locator("#round-foot")).toHaveText(/Daisy\s*Absent/);
  await expect(birch.me).toContainText("Online game");
  await arbiter.press("More for table 2");
  await arbiter.press("Move to a real board");
  await arbiter.press("Start round 1");
  await expect(birch.me).toContainText(/Table 2.*against organiser/s);

  await arbiter.enterResult("Aspen", "Draw");
  await expect(arbiter.desk).toContainText("1 result to come");
  const buffer = await (await page.request.get(`/api/v1${api}/export?format=trf`)).body();
  await page.goto("/events");
  const choose = (content: Buffer) =>
    page.locator("#import-file").setInputFiles({ name: "a.trf", mimeType: "", buffer: content });
  await choose(Buffer.from("not a report"));
  await expect(page.locator("#import-failure")).toBeVisible();
  await choose(buffer);
  await expect(arbiter.boardOf("Aspen").locator(".pairing-score")).toHaveText("1–1");
});
