// What must hold on every page: it is accessible, translated, and fits the window.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { repository } from "./build.ts";
import { findMisfits } from "./misfits.ts";

// Every language has a file for each area, as the Go tests check. English comes last, for axe.
const languages = readdirSync(join(repository, "internal/text/i18n/messages"))
  .flatMap((name) => /^site\.(.+)\.toml$/.exec(name)?.[1] ?? [])
  .toSorted((a, b) => Number(a === "en") - Number(b === "en"));

const phone = { width: 360, height: 740 };
const desktop = { width: 1280, height: 800 };

const axeSource = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** Fails on any serious or critical violation that axe finds, in the light or the dark theme. */
export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate(() => "axe" in globalThis))) {
    await page.evaluate(axeSource);
  }
  // Only colours differ between the themes.
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await page.evaluate(findViolations, ["color-contrast"]), `${page.url()}, dark`).toEqual(
    [],
  );
  await page.emulateMedia({ colorScheme: "light" });
  expect(await page.evaluate(findViolations, undefined), `${page.url()}, light`).toEqual([]);
}

/** Fails on sideways scroll, clipped text or an untranslated id, on a phone or a desktop. */
export async function expectFits(page: Page): Promise<void> {
  const original = page.viewportSize();
  await checkWindows(page);
  await page.setViewportSize(original ?? desktop);
}

/**
 * Opens a path in every language and checks that it fits, then checks the English page with axe.
 * `ready` is a selector that becomes visible once the page's script has filled it in.
 */
export async function checkPage(page: Page, path: string, ready = "main"): Promise<void> {
  const original = page.viewportSize();
  for (const language of languages) {
    await page.goto(`${path}${path.includes("?") ? "&" : "?"}lang=${language}`);
    await expect(page.locator(ready).first()).toBeVisible();
    await checkWindows(page);
  }
  await page.setViewportSize(original ?? desktop);
  await expectAccessible(page);
}

// Starts with the window's present size, since each resize costs a full repaint.
async function checkWindows(page: Page): Promise<void> {
  const narrow = page.viewportSize()?.width === phone.width;
  for (const size of narrow ? [phone, desktop] : [desktop, phone]) {
    await page.setViewportSize(size);
    await page.evaluate(afterNextPaint);
    expect(await page.evaluate(findMisfits), `${page.url()} at ${size.width} px`).toEqual([]);
  }
}

// Graphs redraw from a ResizeObserver, which runs just after a frame's callbacks.
function afterNextPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

// Runs in the browser, once axe is loaded there.
async function findViolations(rules: string[] | undefined): Promise<string[]> {
  const { violations } = await globalThis.axe.run({ runOnly: rules, resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
