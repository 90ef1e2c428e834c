import type { Page, Route } from "@playwright/test";
import { BoardDriver } from "./harness/board.ts";
import { password, register } from "./harness/club.ts";
import { postAs } from "./harness/game.ts";
import { checkPage, expectAccessible } from "./harness/page-checks.ts";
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
  await expect(page.locator("#trainer")).toHaveAttribute("data-status", "playing");
  await new BoardDriver(page).move(move);
}

test("a newcomer finishes the first stage", async ({ page }) => {
  test.slow();
  await page.goto("/lessons");
  await page.getByRole("link", { name: "Start the course" }).click();

  for (const [exercise, moves] of Object.entries(solutions)) {
    await expect(page.locator("#trainer")).toHaveAttribute("data-item", exercise);
    for (const move of moves.split(" ")) {
      await play(page, move);
    }
    await expect(page.locator("#trainer")).toHaveAttribute("data-status", "solved");
    await page.keyboard.press("Enter");
  }

  await expect(page.locator("#basics .stage-count")).toHaveText("25 of 26 done");
  await page.getByRole("button", { name: "Play level 1" }).click();
  await page.waitForURL(/\/game\//);
  const game = `/api/v1/games/${page.url().split("/").at(-1)}`;
  await new BoardDriver(page).move("h2e2");
  await expect.poll(async () => (await (await page.request.get(game)).json()).ply).toBe(2);
  await page.request.post(`${game}/resign`, { data: {} });

  await page.goto("/lessons");
  await expect(page.locator("#milestone")).toContainText("You have finished “First steps”!");
  await expect(page.locator("#continue")).toHaveAttribute("href", /^\/lessons\/tactics\//);
  await page.getByRole("heading", { name: "1. First steps" }).click();
  await page.getByRole("button", { name: "Start this stage over" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Start over" }).click();
  await expect(page.locator("#basics .stage-count")).toHaveText("0 of 26 done");
});

test("mistakes are explained, hints help, and progress is kept", async ({ page }) => {
  const feedback = page.locator("#feedback");
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("/lessons/horse");
  await page.getByRole("button", { name: "Exercise 2" }).click();
  await play(page, "e4f6");
  await expect(feedback).toContainText("blocks the horse’s leg");
  await expect(feedback).toBeInViewport({ ratio: 0.9 });
  expect(await new BoardDriver(page).points("obstacle")).toEqual(["e5"]);

  await page.goto("/lessons/facing");
  await play(page, "a4a9");
  await expect(feedback).toHaveText(/^Black would get away.*a right move, a4d4/);
  await expect(page.locator("#board")).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("button", { name: "Try again" })).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("#task")).toBeInViewport({ ratio: 0.9 });
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(feedback).toHaveText("Move the ringed piece: red chariot.");

  // The server gets the move, but its answer is lost.
  const lose = async (route: Route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route(/\/moves/, lose, { times: 1 });
  await play(page, "a4d4");
  await page.getByRole("button", { name: "Send again" }).click();
  await expect(feedback).toHaveText("You got there in the end.");
  const { progress } = await (await page.request.get("/api/v1/sets/course/items/facing")).json();
  expect(progress).toMatchObject({ tries: 2, solves: 1 });

  await page.reload();
  await expect(page.locator("#trainer")).toHaveAttribute("data-item", "facing-two");
});

test("a browser’s stored progress follows its guest into an account", async ({
  page,
  newVisitor,
}) => {
  const stored = () => page.evaluate(() => localStorage.getItem("chuhe.lessons"));
  await page.goto("/lessons");
  await page.evaluate(() => {
    const done = ["chariot-move", "facing", "first-game", "unknown", 7];
    localStorage.setItem("chuhe.lessons", JSON.stringify({ done, game: "gone" }));
  });
  await page.goto("/lessons/facing");
  await expect(page.locator("#trainer")).toHaveAttribute("data-item", "facing-two");
  expect((await page.request.get("/api/v1/me")).status()).toBe(401);
  await play(page, "f0e0");
  await expect.poll(stored).toBeNull();
  await expect(page.locator("#feedback")).toContainText("Keep going");

  const other = await newVisitor();
  await register(other, "learner");
  await postAs(page, "/sessions", { name: "learner", password });
  await other.goto("/lessons/facing");
  await play(other, "a4d4");
  await expect(other.locator("#feedback")).toHaveText("Well done!");
  await other.goto("/lessons");
  await expect(other.locator("#basics .stage-count")).toHaveText("4 of 26 done");
});

test("the list of lessons fits and is accessible", async ({ page }) => {
  await checkPage(page, "/lessons", "progress[max]");
  await page.getByRole("heading", { name: "1. First steps" }).click();
  await expectAccessible(page);
});

test("a lesson fits and is accessible", async ({ page }) => {
  await checkPage(page, "/lessons/check", "#trainer[data-status=playing]");
});
