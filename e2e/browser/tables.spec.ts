import { register } from "./harness/club.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

const soldierWins = "4k4/9/4P4/9/9/9/9/9/9/3K5 w";

test("the analysis board lists a table's moves, and a review marks the slip", async ({
  page,
  site,
}) => {
  await site.offerTables("KP-K");
  await page.goto(`/analysis?${new URLSearchParams({ fen: soldierWins })}`);
  const result = page.locator("#endgame-result");
  await expect(result).toHaveText("Red mates in 2");
  await expect(page.locator("#endgame .win span")).toHaveText(["in 2", "in 2", "in 3", "in 4"]);
  await expectFits(page);
  await expectAccessible(page);

  await page.locator("#endgame .draw button").click();
  await expect(result).toHaveText("Draw");
  await page.locator("#engine-switch").check();
  await expect(page.locator("#engine-lines .score").first()).toHaveText("½–½");
  await page.setViewportSize({ width: 1366, height: 650 });
  await expect(page.locator("#typed-move")).toBeInViewport({ ratio: 1 });

  await page.locator("#review").click();
  await page.locator("#next-fault").click();
  await expect(page.locator("#verdict")).toContainText("Throws away the win");
});

test("an organiser orders a table after its estimate, and removes it", async ({ page, site }) => {
  await register(page, "TestHost");
  site.run("admin", "grant", "TestHost");
  await page.goto("/admin");
  const field = page.getByLabel("Add an ending");
  await field.fill("KQ-K");
  await field.press("Enter");
  await expect(page.locator("#order-table [role=alert]")).toContainText("“Q” is none");

  await field.fill("kp ka");
  await field.press("Enter");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("2 tables");
  await dialog.getByRole("button", { name: "Build" }).click();
  const row = page.locator("#table-groups li");
  await expect(row).toContainText(/KP-KA\s*Ready/);
  await expectFits(page);

  await row.getByRole("button", { name: "Remove" }).click();
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(page.locator("#table-files summary")).toContainText("0 tables");
  await expect(page.locator("#log li").first()).toContainText(/Endgame tables removed\s*KP-KA/);
});
