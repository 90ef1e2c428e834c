// An event's page for a projector.

import { register } from "./harness/club.ts";
import { postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

test("the wall turns its pages, and follows results through a restart", async ({ page, site }) => {
  await register(page, "organiser");
  site.run("admin", "grant", "organiser");
  const { id } = await postAs(page, "/tournaments", { name: "Spring Open" });
  const entrants = Array.from({ length: 20 }, (_, index) => ({ name: `Player ${index + 1}` }));
  await postAs(page, `/tournaments/${id}/entrants`, { entrants });

  await page.clock.install();
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto(`/events/${id}/wall?show=pairings`);
  await expect(page.locator("#wall-entrants li:visible")).toHaveCount(20);

  const { boards } = await postAs(page, `/tournaments/${id}/rounds/1/pair`, { start: true });
  const standings = page.locator("#wall-standings li:visible");
  await expect(page.locator("#wall-pairings li:visible")).toHaveCount(10);
  await expect(standings.last()).toBeInViewport({ ratio: 1 });

  await site.kill();
  await expect(page.locator("#wall-offline")).toContainText("No connection");
  await site.start();
  const result = `/api/v1/tournaments/${id}/boards/${boards[9].id}/result`;
  await expect(await page.request.put(result, { data: { result: "black" } })).toBeOK();
  await expect(page.locator("#wall-pairings li").last()).toContainText(/0\s:\s2/);
  await expect(page.locator("#wall-standings li").first()).toContainText(boards[9].black.name);
  await expect(page.locator("#wall-offline")).toBeEmpty();

  await expect(async () => {
    await page.clock.fastForward(10_000);
    await expect(page.locator("#wall-side")).toContainText("–20 of 20", { timeout: 100 });
  }).toPass();
  await expectFits(page);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Full screen" }).click();
  await expect(page.locator("html:fullscreen")).toBeAttached();
  await page.goto(`/events/${id}/print/crosstable`);
  await expectAccessible(page);
});
