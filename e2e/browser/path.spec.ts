import type { Page } from "@playwright/test";
import { BoardDriver } from "./harness/board.ts";
import { password, register } from "./harness/club.ts";
import { postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

async function expectStatus(page: Page, status: string): Promise<void> {
  await expect(page.locator("#trainer")).toHaveAttribute("data-status", status);
}

/** Opens a chapter, and reads its introduction. */
async function begin(page: Page, chapter: string): Promise<void> {
  await page.goto(`/lessons/${chapter}`);
  await page.getByRole("dialog").getByRole("button", { name: "Begin" }).click();
}

async function play(page: Page, item: string, moves: string): Promise<void> {
  await expect(page.locator("#trainer")).toHaveAttribute("data-item", item);
  for (const move of moves.split(" ")) {
    await expectStatus(page, "playing");
    await new BoardDriver(page).move(move);
  }
  await expectStatus(page, "solved");
}

test("a new guest tries each stage and kind of exercise, and goes on on another device", async ({
  newVisitor,
}) => {
  test.slow();
  const page = await newVisitor({ ...phone, viewport: { width: 360, height: 640 } });
  await page.goto("/lessons");
  await page.getByRole("link", { name: "Start the course" }).click();
  await play(page, "chariot-move", "b1b6 b6h6");

  await begin(page, "tactics/fork");
  await play(page, "fork.1", "b6c8");
  await expect(page.locator("#explanation")).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#next")).toBeInViewport({ ratio: 1 });
  await begin(page, "mates/facing");
  await play(page, "facing.1", "b4b9");

  await begin(page, "openings/chariots");
  await page.locator("#step-on").click();
  await expect(page.locator("#remark")).toContainText("The cannon leaves its file");
  await expect(page.locator("#next")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await page.locator("#next").click();
  await expect(page.locator("#trainer")).toHaveAttribute("data-item", "chariots.first");
  expect(await page.locator("#hint").isEnabled()).toBe(true); // at once, or a press would be lost
  await play(page, "chariots.first", "i0h0");
  await expect(page.locator("#explanation")).toContainText("file chariot");

  await begin(page, "endgames/general");
  await page.getByRole("button", { name: "Exercise 4" }).click();
  await play(page, "general.against-horse", "b4e4 e4e0 e0e6 e6e8");
  await begin(page, "endgames/draws");
  await page.getByRole("button", { name: "Exercise 2" }).click();
  await play(page, "draws.hold-soldier", "e8f9 d8d9 d9d8 d8d9 f9e8");

  const other = await newVisitor();
  await register(other, "learner");
  await postAs(page, "/sessions", { name: "learner", password });
  await other.goto("/lessons");
  const counts = other.locator(".stage-count");
  await expect(counts).toHaveText([/^1 of/, /^1 of/, /^1 of/, /^2 of/, /^2 of/]);
  await expect(other.locator("#next-name")).toHaveText("Hold the draw");

  await other.locator("#endgames").getByRole("button", { name: "Start this stage over" }).click();
  await expect(other.getByRole("dialog")).toContainText("Start “Basic endgames” over?");
  await other.getByRole("dialog").getByRole("button", { name: "Start over" }).click();
  await expect(counts).toHaveText([/^1 of/, /^1 of/, /^1 of/, /^2 of/, /^0 of/]);

  await other.goto("/lessons/openings/end");
  await expectFits(other);
  await expectAccessible(other);
  await other.getByRole("link", { name: "Next stage: Basic endgames" }).click();
  await expect(other).toHaveURL("/lessons/endgames/general");
});
