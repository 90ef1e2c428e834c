import type { Page } from "@playwright/test";
import { BoardDriver } from "../../browser/harness/board.ts";
import { register } from "../../browser/harness/club.ts";
import { postAs } from "../../browser/harness/game.ts";
import { Pupil } from "../../browser/harness/pupil.ts";
import { expect, test } from "../../browser/harness/test.ts";
import { picture } from "./picture.ts";

const twoChariots = "4k4/9/1R7/R8/8p/9/9/9/9/3K5 w";
const moreMates = [
  { kind: "find", fen: "4k4/R8/1R7/9/8p/9/9/9/9/3K5 w", lines: [["b7b9"]] },
  { kind: "find", fen: "3ak4/4a4/9/9/9/r8/9/8r/1C7/5K3 w", lines: [["b1b9"]] },
];

/** Each pupil's steps at the three exercises. */
const work = {
  Badger: ["a6a8 b7b9", "b7b9", "b1b9"],
  Crane: ["b7b9 a6a8 b7b9", "b7b9", "b1b8 b1b9"],
  Deer: ["b7b9 a6a9", "a8a9 hint b7b9", ""],
  Hare: ["a6a8 b7b9", "b7b9", "b1b8"],
};

test("a coach makes a set, gives it to a class and prints it", async ({ page, request }) => {
  test.slow();
  const press = (name: string) => page.getByRole("button", { name }).last().click();
  const take = async (name: string, selector: string) => {
    await page.mouse.move(0, 0);
    await picture(name, page.locator(selector).first());
  };

  await register(page, "Heron");
  await page.goto("/classes");
  await page.getByRole("link", { name: "My sets" }).click();
  await page.getByLabel("Name of a new set").fill("Mates for week 3");
  await press("Make the set");
  await press("Add exercises");
  const set = new URL(page.url()).pathname.split("/")[2];
  await page.getByRole("link", { name: "Set up a position" }).click();
  await expect(page.locator("#verdict")).not.toBeEmpty();
  await page.locator("#fen").fill(twoChariots);
  await press("Use this position");
  await playAnswer(page, ["a6a8", "e9f9", "b7b9"]);
  await page.getByLabel("Title").fill("Two chariots");
  await page.getByLabel("Title").blur();
  await picture("new-exercise", page);
  await press("Save");
  await expect(page.locator(".item-warnings")).toBeVisible();
  await take("second-solution", ".item");
  const first = await page.locator(".item").getAttribute("data-key");
  const { added } = await postAs(page, `/coach/sets/${set}/items`, { items: moreMates });

  await page.goto("/classes");
  await press("Open a class");
  await page.getByLabel("The class’s name").fill("Tuesday juniors");
  await page.getByLabel("The class’s name").press("Enter");
  const code = await page.locator("#code").innerText();
  await page.getByRole("button", { name: "Set homework" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await take("set-homework", "dialog[open]");
  await page.getByRole("dialog").getByRole("button", { name: "Set homework" }).click();
  await page.getByRole("link", { name: "Results" }).click();
  await page.waitForURL(/grid$/);

  const homework = `homework.${new URL(page.url()).pathname.split("/")[2]}`;
  for (const [name, tries] of Object.entries(work)) {
    const pupil = await Pupil.join(request, code, name);
    for (const [index, item] of [first, ...added].entries()) {
      await pupil.work(homework, item, tries[index]?.match(/\S+/g) ?? []);
    }
  }
  await page.reload();
  await expect(page.locator("#mistakes")).toBeVisible();
  await take("homework-grid", "#grid");

  await page.goto(`/sets/${set}/print`);
  await picture("worksheet", page);
});

async function playAnswer(page: Page, moves: string[]): Promise<void> {
  await expect(page.locator("#composing")).toBeVisible();
  for (const [played, move] of moves.entries()) {
    await expect(page.locator("#editor")).toHaveAttribute("aria-busy", "false");
    await new BoardDriver(page).move(move);
    await expect(page.locator(".line-moves button")).toHaveCount(played + 1);
  }
}
