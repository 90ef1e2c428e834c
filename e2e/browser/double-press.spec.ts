import type { Locator, Page } from "@playwright/test";
import { pair, postAs } from "./harness/game.ts";
import { expect, phone, test } from "./harness/test.ts";

/** Presses a button, and again in the same place as soon as the first press has had its effect. */
async function pressTwice(button: Locator, effect: Locator): Promise<void> {
  await button.scrollIntoViewIfNeeded();
  // Both halves bear one time, so that a busy machine cannot part them.
  await button.page().evaluate(() => {
    const now = performance.now();
    Object.defineProperty(Event.prototype, "timeStamp", { configurable: true, get: () => now });
  });
  const box = (await button.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const [x, y] = [box.x + box.width * 0.75, box.y + box.height / 2];
  await button.page().touchscreen.tap(x, y);
  await expect(effect).toBeVisible();
  await button.page().touchscreen.tap(x, y);
}

/** Notes the paths of the page's writes to the API. */
function writesOf(page: Page): string[] {
  const paths: string[] = [];
  page.on("request", (request) => {
    if (request.method() !== "GET") {
      paths.push(new URL(request.url()).pathname.split("/").at(-1) ?? "");
    }
  });
  return paths;
}

test("a double tap on a puzzle’s Next does not ask for the solution", async ({ newVisitor }) => {
  const page = await newVisitor(phone);
  await postAs(page, "/guests");
  await page.goto("/puzzles");
  await page.getByRole("button", { name: "Solution" }).press("Enter");
  const writes = writesOf(page);
  const solution = page.getByRole("button", { name: "Solution", disabled: false });
  await pressTwice(page.locator("#next"), solution);
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator("#board .mark")).toHaveCount(1);
  expect(writes).toEqual(["hint"]);
});

test("a double tap does not undo itself", async ({ newVisitor }) => {
  const page = await newVisitor(phone);
  await page.goto(`/game/${await pair(page, await newVisitor())}`);
  await pressTwice(page.locator('[data-action="draw"]'), page.getByRole("dialog"));
  await expect(page.getByRole("dialog")).toBeVisible();

  await page.goto("/lobby");
  const writes = writesOf(page);
  await pressTwice(page.getByRole("button", { name: "3 days" }), page.locator("#my-seeks li"));
  await page.getByRole("button", { name: "1 day" }).click();
  await expect(page.locator("#my-seeks li")).toHaveCount(2);
  expect(writes).toEqual(["seeks", "seeks"]);
});

test("a double click steps twice, and deletes once", async ({ page }) => {
  await page.goto("/analysis?moves=h2e2,h9g7,h0g2");
  await page.locator("#delete-move").dblclick();
  await expect(page.locator("#moves button")).toHaveText(["C2=5", "H8+7"]);
  await page.locator('[data-step="previous"]').dblclick();
  await expect(page.locator("#moves [aria-current]")).toHaveCount(0);
});

test("a button that starts a game starts one, however slow the next page", async ({
  page,
  newVisitor,
}) => {
  await postAs(page, "/guests");
  await postAs(await newVisitor(), "/seeks", { clock: { days: 3 } });
  // With this answer the browser stays where it is, as it does while a page loads.
  await page.route("/game/*", (route) => route.fulfill({ status: 204 }));
  const writes = writesOf(page);
  for (const [path, name] of [
    ["/lessons#first-game", "Play level 1"],
    ["/lobby", "3 days"],
  ] as const) {
    await page.goto(path);
    const button = page.getByRole("button", { name });
    const leaving = page.waitForResponse(/\/game\//);
    await button.dblclick();
    await leaving;
    await button.click({ force: true });
  }
  await page.goto("/");
  await expect(page.locator(".game-card")).toHaveCount(2);
  expect(writes).toEqual(["games", "progress", "seeks"]);
});
