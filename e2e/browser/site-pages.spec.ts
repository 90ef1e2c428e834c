import { BoardDriver } from "./harness/board.ts";
import { type Box, contrastIn } from "./harness/contrast.ts";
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

test("the board follows the system's contrast until one is chosen", async ({ page }) => {
  const expectBoard = async (name: string, colour: string) => {
    await expect(page.getByLabel(name, { exact: true })).toBeChecked();
    // The legend is drawn by the server, on the colour of the board.
    await expect(page.locator(".legend svg").first()).toHaveCSS("background-color", colour);
  };
  await page.goto("/rules");
  await page.getByRole("button", { name: "Preferences" }).click();
  await expectBoard("Wood", "rgb(235, 201, 142)");
  await page.emulateMedia({ contrast: "more" });
  await expectBoard("High contrast", "rgb(255, 255, 255)");

  await page.getByLabel("Wood", { exact: true }).check();
  await expectBoard("Wood", "rgb(235, 201, 142)");
  await page.getByLabel("Jade").check();
  // Without scripts, the page is as it was first painted.
  await page.route("**/*.js", (route) => route.fulfill({ contentType: "text/javascript" }));
  await page.reload();
  await expectBoard("Jade", "rgb(207, 227, 211)");
});

test("everything stands out on the high-contrast board", async ({ newVisitor }) => {
  const page = await newVisitor({ ...phone, contrast: "more", deviceScaleFactor: 2 });
  const board = new BoardDriver(page);
  // Each box holds the thing and what is behind it, and no line of the grid.
  const expectContrast = async (boxes: Record<string, Box>) => {
    for (const media of [
      { colorScheme: "light", forcedColors: "none" },
      { colorScheme: "dark", forcedColors: "active" },
    ] as const) {
      await page.emulateMedia(media);
      for (const [name, ratio] of Object.entries(await contrastIn(board.element, boxes))) {
        expect(ratio, `${name}, ${media.colorScheme}`).toBeGreaterThan(4.5);
      }
    }
  };

  await page.goto("/analysis?moves=b2e2,h7e7,e2e6");
  const [from, to] = [await board.locate("a3"), await board.locate("b4")];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up({ button: "right" });
  await board.tap("e7");
  await expect(board.element.locator(".arrow")).toHaveCount(1);
  await expect(board.element.locator(".destination.capture")).toHaveCount(1);
  await expectContrast({
    line: [190, 335, 20, 30],
    coordinate: [35, 1005, 30, 34],
    "Red's picture": [130, 930, 40, 40],
    "Red's disc": [780, 700, 20, 20],
    "Black's picture": [130, 30, 40, 40],
    "Black's disc": [181, 203, 16, 16],
    "the last move's start": [496, 720, 16, 24],
    "the last move's end": [485, 385, 20, 20],
    selection: [502, 272, 18, 18],
    destination: [656, 256, 20, 20],
    capture: [488, 597, 20, 20],
    check: [475, -4, 35, 12],
    arrow: [85, 580, 30, 30],
  });

  await page.goto("/lessons/chariot");
  await expect(board.element.locator('.star[data-point="b6"]')).toBeVisible();
  await expectContrast({ star: [175, 325, 20, 18] });
});
