import { BoardDriver } from "./harness/board.ts";
import { GamePage, pair, postAs } from "./harness/game.ts";
import { checkPage, expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

// Red can take a free chariot with h2h7, and leaves its own to be taken instead.
const fen = "1nbakab2/9/7r1/p1p1p1p1p/9/9/P1P1P1P1P/7R1/9/1NBAKAB2 w - - 0 1";

test("a game is reviewed, and its blunder put right", async ({ page, newVisitor }) => {
  const black = await newVisitor();
  const id = await pair(page, black, { fen });
  await postAs(page, `/games/${id}/moves`, { ply: 0, move: "d0e1" });
  await postAs(black, `/games/${id}/moves`, { ply: 1, move: "h7h2" });
  await postAs(page, `/games/${id}/resign`);
  await GamePage.open(page, id);
  await page.locator("#review-link").click();

  await expect(page.locator("#review")).toHaveAttribute("data-status", "done");
  await expect(page.locator("#graph .dot.blunder")).toHaveCount(1);
  await page.locator("#side-red").getByRole("button", { name: "1 blunder" }).click();
  await expect(page.locator("#verdict")).toContainText("Loses the chariot.");
  await expectFits(page);
  const board = new BoardDriver(page);
  await page.locator("#verdict .best button").first().click();
  await board.expectPosition("1nbakab2/9/7R1/p1p1p1p1p/9/9/P1P1P1P1P/9/9/1NBAKAB2");

  await page.getByRole("button", { name: "Retry my mistakes" }).click();
  await expect(page.locator("#moves")).toBeHidden();
  await board.move("h2h1");
  await expect(page.locator("#drill-note")).toContainText("Not R2-1. Loses the chariot.");
  await expectAccessible(page);
  await board.move("h2h7");
  await expect(page.locator("#drill-note")).toContainText("Yes: R2+5");
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await expect(page.locator("#drill-note")).toHaveText("You put 1 of 1 right.");
  await page.getByRole("button", { name: "Back to the review" }).click();

  await page.getByRole("link", { name: "Open on the analysis board" }).click();
  await expect(page.locator("#moves .variation button").first()).toHaveText("1. R2+5");
  await checkPage(page, `/review/${id}`, "#graph .red-share");
});

test("a review is cancelled, and goes on for someone else", async ({ page, newVisitor }) => {
  const shuffle = ["h2e2", "h7e7", "e2h2", "e7h7"];
  const nodes = Array.from({ length: 1000 }, (_, ply) => ({ parent: ply, move: shuffle[ply % 4] }));
  const tree = { fen: "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w", nodes };
  const { id } = await postAs(page, "/reviews", { tree });
  await page.goto(`/review/${id}`);
  const button = page.locator("#progress button");
  await expect(button).toHaveText("Cancel");
  await button.dblclick();
  await expect(page.locator("#progress")).toContainText("Cancelled after");
  await expectAccessible(page);

  const other = await newVisitor(phone);
  await other.goto(`/review/${id}`);
  await other.getByRole("button", { name: "Continue" }).tap();
  await expect(other.locator("#progress button")).toHaveText("Cancel");

  await button.click();
  await expect(button).toHaveText("Cancel");
  await button.click();
  await expect(page.getByText("Somebody else is waiting").first()).toBeVisible();
  await expect(button).toBeHidden();
});
