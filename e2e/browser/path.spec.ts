import type { Page } from "@playwright/test";
import { BoardDriver } from "./harness/board.ts";
import { password, register } from "./harness/club.ts";
import { postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

async function expectStatus(page: Page, status: string): Promise<void> {
  await expect(page.locator("#trainer")).toHaveAttribute("data-status", status);
}

/** Opens a stage's first chapter from the list, and reads its introduction. */
async function beginStage(page: Page, stage: string): Promise<void> {
  await page.goto(`/lessons#${stage}`);
  await page.locator(`#${stage} .lesson-card`).first().click();
  await page.getByRole("dialog").getByRole("button", { name: "Begin" }).click();
  await expectStatus(page, "playing");
}

/** Solves the open exercise on the board, with the moves that the server's hints give. */
async function solve(page: Page): Promise<void> {
  const trainer = page.locator("#trainer");
  await expect(page.locator("#explanation")).toBeHidden();
  while ((await trainer.getAttribute("data-status")) !== "solved") {
    let move: string | undefined;
    while (!move) {
      const reply = page.waitForResponse(/\/hint/);
      await page.getByRole("button", { name: "Hint" }).press("Enter");
      move = (await (await reply).json()).hintMove?.move;
      await expectStatus(page, "playing");
    }
    const judged = page.waitForResponse(/\/moves/);
    await new BoardDriver(page).move(move);
    await expectStatus(page, (await (await judged).json()).status);
  }
  await expect(page.locator("#explanation")).not.toBeEmpty();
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
  const page = await newVisitor(phone);
  await page.goto("/lessons");
  await page.getByRole("link", { name: "Start the course" }).click();
  await play(page, "chariot-move", "b1b6 b6h6");

  for (const stage of ["tactics", "mates"]) {
    await beginStage(page, stage);
    await solve(page);
  }

  await beginStage(page, "openings");
  await page.locator("#step-on").click();
  await expect(page.locator("#remark")).toContainText("The cannon leaves its file");
  await page.locator("#next").click();
  await play(page, "chariots.first", "i0h0");
  await expect(page.locator("#explanation")).toContainText("file chariot");

  await beginStage(page, "endgames");
  await page.getByRole("button", { name: "Exercise 4" }).click();
  await play(page, "general.against-horse", "b4e4 e4e0 e0e6 e6e8");
  await page.goto("/lessons/endgames/draws");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Begin" }).click();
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
