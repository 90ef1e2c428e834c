import type { Page } from "@playwright/test";
import { BoardDriver } from "./harness/board.ts";
import { checkPage } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

// The course in order, with a solution for each exercise that does not come from the solver.
const solutions = {
  "chariot-move": "b1h1 h1h6 h6b6",
  "chariot-capture": "c1c6 c6g6 g6g2",
  "horse-move": "b0c2 c2e3 e3f5",
  "horse-leg": "e4g3 g3h5 h5f6",
  "cannon-move": "b2b5 b5h5",
  "cannon-capture": "b2e2 e2e7 e7i7",
  "soldier-move": "c3c4 c4c5 c5d5",
  "soldier-capture": "g5f5 f5f6 f6g6",
  "elephant-move": "c0e2 e2g4",
  "elephant-eye": "e2g0 g0i2 i2g4",
  "advisor-move": "d0e1 e1f2",
  "advisor-capture": "f0e1 e1d2",
  "general-move": "e0e1 e1d1",
  "general-capture": "e0f0 f0f1",
  "check-run": "e0f0",
  "check-block": "c0e2",
  "check-capture": "c6e5",
  "check-screen": "e1d2",
  "double-cannon": "b2e2",
  "horse-cannon": "b3e3",
  "horse-cannon-two": "h6g8 i2i8",
  facing: "a4d4",
  "facing-two": "f0e0 a4d4",
  smothered: "b4b9",
  stalemate: "c7c8",
};

async function play(page: Page, move: string): Promise<void> {
  await expect(page.locator("#lesson")).toHaveAttribute("data-status", "playing");
  await new BoardDriver(page).move(move);
}

test("a newcomer finishes the whole course", async ({ page }) => {
  test.slow();
  await page.goto("/lessons");
  await page.getByRole("link", { name: "Start the course" }).click();

  for (const [exercise, moves] of Object.entries(solutions)) {
    await expect(page.locator("#lesson")).toHaveAttribute("data-exercise", exercise);
    for (const move of moves.split(" ")) {
      await play(page, move);
    }
    await expect(page.locator("#lesson")).toHaveAttribute("data-status", "solved");
    await page.keyboard.press("Enter");
  }

  await expect(page.locator("#progress-text")).toHaveText("25 of 26 done");
  await page.getByRole("button", { name: "Play level 1" }).click();
  await page.waitForURL(/\/game\//);
  const game = `/api/v1/games/${page.url().split("/").at(-1)}`;
  await new BoardDriver(page).move("h2e2");
  await expect.poll(async () => (await (await page.request.get(game)).json()).ply).toBe(2);
  await page.request.post(`${game}/resign`, { data: {} });

  await page.goto("/lessons");
  await expect(page.locator("#progress-text")).toContainText("You have finished the course.");
  await expect(page.getByRole("link", { name: "Solve puzzles" })).toBeVisible();
  await page.getByRole("button", { name: "Start over" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Start over" }).click();
  await expect(page.locator("#progress-text")).toHaveText("0 of 26 done");
});

test("mistakes are explained, hints help, and progress is kept", async ({ page }) => {
  const feedback = page.locator("#feedback");
  await page.setViewportSize({ width: 360, height: 600 });
  await page.goto("/lessons/horse");
  await page.getByRole("button", { name: "Exercise 2" }).click();
  await play(page, "e4f6");
  await expect(feedback).toContainText("blocks the horse’s leg");
  await expect(feedback).toBeInViewport({ ratio: 0.9 });
  expect(await new BoardDriver(page).points("obstacle")).toEqual(["e5"]);

  await page.goto("/lessons/facing");
  await play(page, "a4a9");
  await expect(feedback).toContainText("Black gets away");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("#task")).toBeInViewport({ ratio: 0.9 });
  await expect(page.locator("#lesson")).toHaveAttribute("data-status", "playing");
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(feedback).toHaveText("Try a4 to d4.");
  await play(page, "a4d4");
  await expect(feedback).toHaveText("Well done!");

  await page.reload();
  await expect(page.locator("#lesson")).toHaveAttribute("data-exercise", "facing-two");
});

test("the list of lessons fits and is accessible", async ({ page }) => {
  await checkPage(page, "/lessons", "#progress[max]");
});

test("a lesson fits and is accessible", async ({ page }) => {
  await checkPage(page, "/lessons/check", "#lesson[data-status=playing]");
});
