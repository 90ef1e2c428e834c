import { expect, test } from "../../browser/harness/test.ts";
import { archive, picture } from "./picture.ts";

test("a folder of records is imported, searched and explored", async ({ page }) => {
  await page.goto("/library");
  await page.getByRole("link", { name: "Import games" }).click();
  await page.locator("#folder").setInputFiles(archive);
  await expect(page.locator("#report-title")).toHaveText("Import finished");
  await page.getByText("Taken with warnings").click();
  await picture("import-report", page.locator("#report"));

  await page.getByRole("link", { name: "See the library" }).click();
  await page.getByLabel("Event", { exact: true }).fill("winter");
  await page.getByRole("button", { name: "Search" }).click();
  await expect(page.locator(".games li")).toHaveCount(3);
  await picture("library", page.locator(".library-layout"));

  await page.goto("/explorer");
  await page.locator("#explorer").getByRole("button", { name: "C2=5" }).click();
  await expect(page.locator("#explorer h2")).toContainText("Central Cannon");
  await page.mouse.move(0, 0); // or the row beneath it would draw its arrow
  await picture("explorer", page.locator(".board-layout"));
});
