import { readFileSync } from "node:fs";
import { createGame, GamePage, shortGame } from "./harness/game.ts";
import { expect, phone, test } from "./harness/test.ts";

test("perpetual check is warned of, and then loses", async ({ newVisitor }) => {
  const page = await newVisitor(phone);
  const fen = "4k4/8R/9/9/9/9/9/9/9/3K5 w";
  const game = await GamePage.open(page, await createGame(page, { opponent: "self", fen }));
  const lap = ["i8i9", "e9e8", "i9i8", "e8e9"];
  for (const [ply, move] of [...lap, "i8i9", "e9e8"].entries()) {
    await game.play(ply, move);
  }
  await game.expectPly(6);
  await expect(game.status).toContainText("Red loses by perpetual check");

  // The tap that raises the question must not also answer it.
  await game.board.tap("i9");
  await game.board.tap("i8");
  await game.answerDialog("Cancel");
  await expect(game.board.piece("i9")).toBeAttached();
  for (const text of ["R1-1", "车一退一"]) {
    await page.getByLabel("Type a move").fill(text);
    await page.keyboard.press("Enter");
    await game.answerDialog("Cancel");
  }
  await game.play(6, "i9i8");
  await game.answerDialog("Play it anyway");
  await game.play(7, "e8e9");
  await expect(game.status).toContainText("Black wins");
  await expect(game.status).toContainText("gave check on every move");
  await expect(game.status).toContainText("red chariot on file 1");
  expect(await game.board.points("mark.ring")).toContain("i8");
});

test("a whole game is played by keyboard alone", async ({ page }) => {
  const { keyboard } = page;
  const press = async (...keys: string[]) => {
    for (const key of keys) {
      await keyboard.press(key);
    }
  };
  const tabTo = async (selector: string) => {
    const reached = () => page.evaluate((goal) => document.activeElement?.matches(goal), selector);
    for (let tabs = 0; tabs < 40 && !(await reached()); tabs++) {
      await keyboard.press("Tab");
    }
    expect(await reached()).toBe(true);
  };
  await page.goto("/new");
  await press("Tab", "Enter");
  await tabTo("[name=opponent]");
  await press("ArrowRight", "ArrowRight");
  await tabTo("#start-game");
  await press("Enter");

  const game = new GamePage(page);
  const spoken = page.locator("#announcements p").last();
  await game.expectPly(0);
  await press("Tab", "Enter");
  await tabTo("#board");
  await press("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp");
  await expect(spoken).toHaveText("b2: red cannon");
  await press("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  await expect(spoken).toHaveText("red cannon from b2 to e2.");

  // N leads to Black's first piece, and then to its only destination.
  await press("n");
  while ((await spoken.textContent()) !== "a6: black soldier") {
    await press("n");
  }
  await press("Enter", "n", "Enter");
  await game.expectPly(2);

  await press("m");
  const typed = ["C5+4", "卒1进1", "H2-H4", "i6i5", "炮二平五"];
  for (const [index, text] of typed.entries()) {
    await keyboard.type(text);
    await press("Enter");
    await game.expectPly(3 + index);
  }
  await game.expectPly(shortGame.length);
  await expect(game.status).toContainText("Red wins by checkmate");

  await press("Home", "ArrowRight");
  await expect(game.moves.first()).toHaveAttribute("aria-current", "step");
  await game.board.expectPosition("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/4C2C1/9/RNBAKABNR");
});

test("shortcuts wait while a field or a dialog has the keys", async ({ page }) => {
  await GamePage.open(page, await createGame(page, { opponent: "self" }));
  const board = page.locator("#board");
  const field = page.locator("#typed-move input");
  await expect(board).toHaveAttribute("data-orientation", "red");

  for (const key of ["m", "f"]) {
    await page.keyboard.press(key);
  }
  await expect(field).toHaveValue("f");
  for (const key of ["Escape", "?", "f"]) {
    await page.keyboard.press(key);
  }
  await expect(page.locator("#keys")).toBeVisible();
  await expect(board).toHaveAttribute("data-orientation", "red");

  await page.keyboard.press("Escape");
  await expect(page.locator("#keys")).toBeHidden();
  await page.keyboard.press("f");
  await expect(board).toHaveAttribute("data-orientation", "black");
});

test("the board helps a beginner", async ({ page }) => {
  const id = await createGame(page, { opponent: "self" });
  const game = await GamePage.open(page, id);
  const { board } = game;

  await board.click("b0");
  expect(await board.points("destination")).toEqual(["a2", "c2"]);
  await board.click("d1");
  await expect(game.status.locator("[data-note=remark]")).toHaveText(
    /^The piece on file 7 \(row 1\) blocks the horse’s leg/,
  );
  expect(await board.points("mark.cross")).toEqual(["d1"]);
  expect(await board.points("mark.obstacle")).toEqual(["c0"]);

  const elephant = await board.locate("g9");
  await page.mouse.move(elephant.x, elephant.y);
  await expect(page.locator(".board-tip")).toHaveText("black elephant");

  await board.drag("b2b9");
  await game.expectPly(1);
  await game.expectSound("capture");
  await game.play(1, "h7e7");

  await game.press("Pieces and notation");
  await page.getByLabel("Mark threatened pieces").check();
  await expect.poll(() => board.points("mark.alert")).toEqual(["b9", "e3"]);
  await page.getByLabel("Simplified", { exact: true }).check();
  await expect(board.piece("e0").locator("use")).toHaveAttribute("href", /simplified-red-general/);
  await page.getByRole("combobox", { name: "Notation" }).selectOption("chinese");
  await expect(game.moves).toHaveText(["炮八进七", "炮８平５"]);
  await game.answerDialog("Close");

  const before = await board.locate("h2");
  await game.press("Flip");
  const after = await board.locate("h2");
  expect([after.x < before.x, after.y < before.y]).toEqual([true, true]);
  await expect(page.locator("#player-red")).toHaveAttribute("data-place", "above");

  await game.press("Download");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "PGN" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("炮八进七");
  for (const link of await page.locator("a[data-format]").all()) {
    await expect(await page.request.get((await link.getAttribute("href")) ?? "")).toBeOK();
  }

  await page.reload();
  await expect(game.moves.first()).toHaveText("炮八进七");
  await expect(page.getByRole("link", { name: "How to play" })).toHaveAttribute(
    "href",
    `/rules?game=${id}`,
  );
});

test("on a phone, taps and drags move pieces and leave the page still", async ({ newVisitor }) => {
  const page = await newVisitor(phone);
  const game = await GamePage.open(page, await createGame(page, { opponent: "self" }));
  const box = await game.board.element.boundingBox();
  expect(box?.width).toBe(360);

  const controls = await page.locator("#controls").boundingBox();
  await game.board.tap("b0");
  await game.board.tap("d1");
  await expect(game.status).toContainText("horse’s leg");
  expect(await page.locator("#controls").boundingBox()).toEqual(controls);

  await game.board.tap("h2");
  await game.board.tap("e2");
  await game.expectPly(1);
  await game.board.tap("h9");
  await game.board.tap("g7");
  await game.expectPly(2);

  const screen = await page.context().newCDPSession(page);
  const path = { touchStart: "b2", touchMove: "b6", touchEnd: undefined } as const;
  for (const [type, square] of Object.entries(path)) {
    const touchPoints = square ? [await game.board.locate(square)] : [];
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await game.expectPly(3);
  await expect(game.board.piece("b6")).toBeAttached();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  expect(await game.board.element.boundingBox()).toEqual(box);
});

test("a phone shows the verdict and what to do next without scrolling", async ({ newVisitor }) => {
  const page = await newVisitor({ ...phone, viewport: { width: 390, height: 760 } });
  const game = await GamePage.open(page, await createGame(page, { opponent: "self" }));
  for (const [ply, move] of shortGame.entries()) {
    await game.play(ply, move);
  }
  await expect(game.status).toContainText("checkmate");
  await expect(page.locator(".game-controls")).toBeInViewport({ ratio: 0.9 });
});

test("messages and typed moves name points as the board's labels do", async ({ page }) => {
  const game = await GamePage.open(page, await createGame(page, { opponent: "self" }));
  await game.play(0, "b0d1");
  await expect(game.status).toContainText("The piece on file 7 (row 1) blocks");

  await page.getByRole("button", { name: "Preferences" }).click();
  await page.getByRole("dialog").getByLabel("Notation").selectOption("algebraic");
  await page.reload();
  await game.play(0, "b0d1");
  await expect(game.status).toContainText("The piece on c1 blocks");
  expect(await game.board.points("mark.name")).toEqual(["c0"]);

  for (const [ply, typed] of ["b3e3", "A7-A6"].entries()) {
    await page.getByLabel("Type a move").fill(typed);
    await page.keyboard.press("Enter");
    await game.expectPly(ply + 1);
  }
  for (const [ply, move] of [...shortGame.entries()].slice(2)) {
    await game.play(ply, move);
  }
  await expect(game.status).toContainText("general on e10 is attacked by the red cannon on e5");
});
