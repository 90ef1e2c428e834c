import { register } from "./harness/club.ts";
import { postAs } from "./harness/game.ts";
import { checkPage } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

function countPages(pdf: Buffer): number {
  return pdf.toString("latin1").match(/\/Type\s*\/Page\b/g)?.length ?? 0;
}

test("a coach prints six exercises on a page, and the key on another", async ({ page }) => {
  await page.goto("/sets");
  await register(page, "coach-one");
  const set = await postAs(page, "/coach/sets", { title: "Week 3", description: "For Monday." });
  const items = [1, 2, 3, 4, 5, 6].map((number) => ({
    kind: "find",
    title: `Two chariots ${number}`,
    fen: "4k4/R8/1R7/9/8p/9/9/9/9/3K5 w",
    lines: [["b7b9"]],
  }));
  await postAs(page, `/coach/sets/${set.id}/items`, { items });

  await page.goto(`/sets/${set.id}/edit`);
  await page.getByRole("link", { name: "Print" }).click();
  await expect(page.locator(".ws-key")).toContainText("1. R8+2");
  // Letter is the shorter paper, and the sheet is no wider than A4.
  expect(countPages(await page.pdf({ format: "Letter" }))).toBe(2);
  await page.getByRole("link", { name: "Without the key" }).click();
  await expect(page.locator(".ws-key")).toHaveCount(0);

  await checkPage(page, `/sets/${set.id}/print`, ".worksheet");
});
