import { BoardDriver } from "./harness/board.ts";
import { register } from "./harness/club.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

const mateInTwo = "4k4/9/1R7/R8/8p/9/9/9/9/3K5 w - - 0 1";

test("a coach makes an exercise, accepts a second solution, and a pupil solves it", async ({
  page,
  newVisitor,
}) => {
  await page.goto("/sets");
  await register(page, "coach-one");
  await page.goto(`/editor?fen=${mateInTwo}`);
  await page.getByRole("link", { name: "Make an exercise" }).click();

  const board = new BoardDriver(page);
  for (const move of ["a6a8", "e9f9", "b7b9"]) {
    await expect(page.locator("#editor")).toHaveAttribute("aria-busy", "false");
    const played = await page.locator(".line-moves button").count();
    await board.move(move);
    await expect(page.locator(".line-moves button")).toHaveCount(played + 1);
  }
  await page.getByLabel("Explanation").fill("One chariot guards, and the other mates.");
  page.once("dialog", (warning) => warning.accept());
  await page.reload();
  await expect(page.locator(".line-moves button")).toHaveCount(3);
  await page.getByLabel("Name of a new set").fill("Week <3>");
  await expectFits(page);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();

  await expect(page.getByRole("heading", { name: "Week <3>" })).toBeVisible();
  await page.getByRole("button", { name: "Accept it too" }).first().click();
  await expect(page.locator("#items")).toContainText("and 1 more line");
  await expectFits(page);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByLabel("Anybody who has the link").check();
  await expect(page.getByRole("button", { name: "Copy" })).toBeVisible();

  const pupil = await newVisitor(phone);
  await pupil.goto(new URL(page.url()).pathname.replace("/edit", ""));
  await expectAccessible(pupil);
  await pupil.getByRole("link", { name: "Start" }).click();
  const trainer = pupil.locator("#trainer");
  const pupilsBoard = new BoardDriver(pupil);
  await expect(trainer).toHaveAttribute("data-status", "playing");
  await expect(pupil.locator("#hint")).toBeHidden();
  await pupilsBoard.move("d0d1");
  await expect(pupil.locator("#feedback")).toHaveText(/is not it\. Try another move\.$/);
  await expect(pupil.locator("#hint")).toBeVisible();
  await expect(pupil.locator("#explanation")).toBeHidden();
  await pupilsBoard.move("a6a8");
  await expect(trainer).toHaveAttribute("data-status", "playing");
  await pupilsBoard.move("b7b9");
  await expect(pupil.locator("#explanation")).toContainText("One chariot guards");
  await pupil.locator("#next").click();
  await expect(pupil.getByText("You have done them all!")).toBeVisible();
});
