import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { program } from "./harness/build.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import type { Site } from "./harness/site.ts";
import { expect, phone, test } from "./harness/test.ts";

test.use(phone);

/** Restarts the site with our own engine as an external one. The result gives its latest process. */
async function addEngine(site: Site): Promise<() => number> {
  const script = join(site.folder, "the engine");
  writeFileSync(script, `#!/bin/sh\necho $$ > pid\nexec "${program}" engine\n`, { mode: 0o700 });
  await site.kill();
  await site.start("--engine", `Twin=${script}`);
  return () => Number(readFileSync(join(site.folder, "pid"), "utf8"));
}

/** An ended process that nobody has waited for is still listed, but has no command. */
function isRunning(id: number): boolean {
  return spawnSync("ps", ["-o", "args=", "-p", String(id)]).stdout.includes(" engine");
}

test("analysis goes on when its external engine is killed midway", async ({ page, site }) => {
  const engineProcess = await addEngine(site);
  await page.goto("/analysis");
  await page.getByRole("switch").check();
  await page.getByRole("combobox", { name: "Engine", exact: true }).selectOption("Twin");
  const lines = page.locator("#engine-lines li");
  await expect(lines).toHaveCount(3);

  const first = engineProcess();
  process.kill(first, "SIGKILL");
  const notice = page.locator("#engine-problem");
  await expect(notice).toHaveText("The engine Twin stopped unexpectedly. It has been restarted.");
  await expect(lines).toHaveCount(3);
  expect(engineProcess()).not.toBe(first);
  await expectFits(page);

  // A second failure in one position waits for the visitor.
  process.kill(engineProcess(), "SIGKILL");
  await expect(notice).toHaveText("The engine Twin stopped unexpectedly.");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(lines).toHaveCount(3);
  await expect(notice).toBeHidden();

  expect(isRunning(engineProcess())).toBe(true);
  await site.kill();
  await expect.poll(() => isRunning(engineProcess())).toBe(false);
});

test("the form offers full strength, and an external engine", async ({ page, site }) => {
  await addEngine(site);
  await page.goto("/new");
  await page.getByRole("radio", { name: "Level 10" }).check();
  await expect(page.locator(".about-opponent:visible")).toContainText("Level 10 · Toughest level");
  await page.getByRole("radio", { name: "Full strength" }).check();
  await page.getByRole("button", { name: "Play the computer" }).click();
  await expect(page.locator("#player-black")).toContainText("Full strength");

  await page.goto("/new");
  await page.getByRole("combobox", { name: "Engine" }).selectOption("Twin");
  await expect(page.locator("#ladder")).toBeHidden();
  await expectFits(page);
  await page.getByRole("button", { name: "Play the computer" }).click();
  await expect(page.locator("#player-black")).toContainText("Twin");
});
