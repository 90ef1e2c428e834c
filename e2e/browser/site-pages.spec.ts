import { createGame, pair, postAs } from "./harness/game.ts";
import { checkPage, expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

test("the home and game pages fit and are accessible", async ({ page, newVisitor }) => {
  const second = await newVisitor();
  const terms = { clock: { initial: 1200, moveLimit: 600 }, handicap: "nine-pieces" };
  const id = await pair(page, second, terms);
  await postAs(second, `/games/${id}/moves`, { ply: 0, move: "b7b0" });
  await postAs(page, `/games/${id}/moves`, { ply: 1, move: "a0b0" });
  await postAs(second, `/games/${id}/draw`);
  await createGame(page, { opponent: "friend" });
  await createGame(page, { opponent: "self" });
  const computer = await createGame(page, { ...terms, opponent: "computer", level: 8 });

  await checkPage(page, "/", ".game-card .board");
  await checkPage(page, "/new?start=nine-pieces&clock=custom", "#start-game:enabled");
  await checkPage(page, `/game/${computer}`, "#player-black .name");
  await checkPage(page, `/game/${id}`, "[data-offer=draw]");
  await page.getByRole("button", { name: "Preferences" }).click();
  await expectAccessible(page);
});

test("a wrong address gets a page that leads home", async ({ page }) => {
  expect((await page.goto("/game/nothing"))?.status()).toBe(404);
  await expectFits(page);
  await expectAccessible(page);
  const link = page.getByRole("link", { name: "Go to the home page" });
  await expect(link).toHaveAttribute("href", "/");

  // The checks themselves must be able to fail.
  await link.evaluate((button) => {
    button.style.cssText = "width: 2rem; white-space: nowrap";
    button.after(document.createElement("button"));
  });
  await expect(expectFits(page)).rejects.toThrow("clipped: Go to the home page");
  await expect(expectAccessible(page)).rejects.toThrow("button-name");
});

test("the page check lets only users' text be truncated", async ({ page }) => {
  await page.goto("/signin");
  const show = (text: string) =>
    page.getByRole("heading", { level: 1 }).evaluate((heading, text) => {
      heading.className = "truncate";
      heading.style.width = "4rem";
      heading.textContent = text;
    }, text);
  await show("very-long-named-member");
  await expectFits(page);
  await show("Computer, level 3");
  await expect(expectFits(page)).rejects.toThrow("clipped: Computer, level 3");
});

test("the browser's language picks the defaults, which can be changed", async ({ newVisitor }) => {
  const page = await newVisitor({ ...phone, locale: "zh-TW" });
  const root = page.locator("html");
  await page.goto("/");
  await expect(root).toHaveAttribute("lang", "zh-Hant");
  await expect(root).toHaveAttribute("data-pieces", "traditional");
  await expect(root).toHaveAttribute("data-notation", "traditional");

  await page.getByRole("button", { name: "偏好設定" }).tap();
  await page.getByLabel("深色").check();
  await page.getByRole("combobox", { name: "語言" }).selectOption("et");
  await expect(root).toHaveAttribute("lang", "et");
  await expect(root).toHaveAttribute("data-pieces", "pictures");
  await expect(root).toHaveCSS("color-scheme", "dark");

  await page.getByRole("button", { name: "Menüü" }).tap();
  await expect(page.getByRole("navigation").getByRole("link", { name: "Reeglid" })).toBeVisible();
});
