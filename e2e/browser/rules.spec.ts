import type { Locator } from "@playwright/test";
import { checkPage } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

function shown(figure: Locator, shape: string): Locator {
  return figure.locator(`.sight:not([hidden]) ${shape}`);
}

test("diagrams answer to touch and keys, and replay", async ({ page }) => {
  await page.goto("/rules");

  const horse = page.locator("#example-horse");
  await horse.getByRole("button", { name: "black soldier on e5" }).click();
  await expect(shown(horse, ".capture")).toHaveCount(1);
  await expect(horse).toContainText("Black soldier: 1 move.");
  await page.keyboard.press("ArrowLeft");
  await expect(shown(horse, ".move")).toHaveCount(6);
  await expect(horse).toContainText("The piece on e5 blocks the horse’s leg.");

  await page.clock.install();
  const perpetual = page.locator("#example-perpetual-check");
  await perpetual.getByRole("button", { name: "Next move" }).click();
  await expect(perpetual.getByRole("img", { name: "red chariot on h9" })).toBeVisible();
  await perpetual.getByRole("button", { name: "Replay" }).click();
  await page.clock.runFor(10_000);
  await expect(perpetual.locator(".replay-moves li").last()).toHaveAttribute("aria-current");
  await expect(perpetual.getByRole("button", { name: "Replay" })).toBeVisible();
});

test("the rules read without JavaScript", async ({ newVisitor }) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  await page.goto("/rules?lang=ja");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("シャンチーのルール");
  await expect(shown(page.locator("#example-cannon"), ".capture")).toBeVisible();
  await expect(page.locator("#example-perpetual-chase .verdict")).toBeVisible();
  await expect(page.locator("main button:visible")).toHaveCount(0);
});

test("the rules page fits and is accessible", async ({ page }) => {
  await checkPage(page, "/rules", "#print");
});
