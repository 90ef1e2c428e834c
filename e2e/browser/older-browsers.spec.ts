// What older browsers and sleeping phones do differently, imitated in Chromium.

import { GamePage, pair, postAs } from "./harness/game.ts";
import { expect, phone, test } from "./harness/test.ts";

const windows = "Mozilla/5.0 (Windows NT 6.1; Win64; x64";
const chrome = (version: number) =>
  `${windows}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version}.0.0.0 Safari/537.36`;
const firefox = (version: number) => `${windows}; rv:109.0) Gecko/20100101 Firefox/${version}.0`;
const iPhone = (version: string) =>
  `Mozilla/5.0 (iPhone; CPU iPhone OS ${version} like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148`;

test("only a browser from before the supported ones is told so", async ({ newVisitor }) => {
  const isToldBy = {
    [chrome(108)]: true,
    [chrome(109)]: false,
    [firefox(114)]: true,
    [firefox(115)]: false,
    [iPhone("15_3_1")]: true,
    [iPhone("15_4")]: false,
    [iPhone("16_0")]: false,
  };
  for (const [userAgent, visible] of Object.entries(isToldBy)) {
    const page = await newVisitor({ userAgent });
    await page.goto("/signin");
    await expect(page.getByText("This browser is too old"), userAgent).toBeVisible({ visible });
    await page.close();
  }
});

test("a browser that names no version is judged by what it lacks", async ({ newVisitor }) => {
  const page = await newVisitor({ ...phone, userAgent: "Unknown" });
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "structuredClone"));
  await page.goto("/signin");
  await expect(page.getByText("Chrome 109, Firefox 115 or Safari 15.4")).toBeVisible();
  await expect(page.getByRole("navigation").getByRole("link", { name: "Rules" })).toBeVisible();
});

test("sound is woken as a finger lifts", async ({ newVisitor }) => {
  const page = await newVisitor(phone);
  await page.addInitScript(() => {
    AudioContext.prototype.resume = async () => {
      document.documentElement.dataset.wokenBy = window.event?.type;
    };
  });
  await page.goto("/signin");
  await page.getByRole("heading", { level: 1 }).tap();
  await expect(page.locator("html")).toHaveAttribute("data-woken-by", "pointerup");
});

test("the clocks are fetched when the page comes back into view", async ({ page, newVisitor }) => {
  const second = await newVisitor();
  const id = await pair(page, second, { clock: { initial: 3000 } });
  await postAs(page, `/games/${id}/moves`, { ply: 0, move: "h2e2" });
  await postAs(second, `/games/${id}/moves`, { ply: 1, move: "h9g7" });
  const red = await GamePage.open(page, id);
  // The page has heard the socket's first reading once it has heard this.
  await postAs(second, `/games/${id}/draw`);
  await expect(red.status).toContainText("offers a draw");

  // A sleep of ten minutes leaves the page's own count that far behind.
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() - 600_000;
  });
  const clock = page.locator("#player-red .clock .time");
  await expect(clock).toHaveText(/^5\d:\d\d$/);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(clock).toHaveText(/^4\d:\d\d$/);
});
