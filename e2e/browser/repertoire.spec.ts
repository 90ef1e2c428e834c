// Marking lines, drilling them, and comparing a game with them.

import { BoardDriver } from "./harness/board.ts";
import { pair, postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, test } from "./harness/test.ts";

const startFEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

test("a stranger marks lines, takes a removal back, drills them, and sees a game leave them", async ({
  page,
  newVisitor,
}) => {
  const board = new BoardDriver(page);
  const press = (name: string) => page.getByRole("button", { name }).first().click();
  const change = page.locator(".repertoire-change p");

  await page.goto("/explorer?moves=h2e2,h9g7,h0g2");
  await expect(page.locator("#explorer h2")).toBeVisible(); // which moves the buttons down
  await press("Red: add this line");
  await expect(change).toHaveText("3 moves were added.");

  await page.goto("/analysis?moves=b2e2,b7e7,b0c2");
  await expect(page.locator("#moves [data-mine=red]")).toHaveCount(1);
  await press("Red: add every variation");
  await expect(page.locator("#moves [data-mine=red]")).toHaveCount(3);

  await page.locator("#marker").getByRole("link", { name: "Repertoire" }).click();
  const lines = page.locator("#lines li");
  await expect(page.locator("#lines h3").first()).toContainText("Central Cannon");
  await lines.last().getByRole("button", { name: "Remove this line" }).click();
  await expect(lines).toHaveCount(1);
  await press("Undo");
  await expect(lines).toHaveCount(2);
  await expectFits(page);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Drill now" }).click();
  const awaitQuestion = async (left: number) => {
    await expect(page.locator("#left")).toContainText(String(left));
    await expect(page.locator("#trainer")).toHaveAttribute("data-status", "playing");
  };
  await awaitQuestion(3);
  await board.move("h2e2");
  await awaitQuestion(2); // the opponent has replied unasked
  await board.move("b0c2");
  await expect(page.locator("#feedback")).toContainText("green arrow");
  await board.move("h0g2");
  await press("Next");
  await awaitQuestion(1);
  await board.move("h0g2");
  await press("Next");
  await expect(page.locator("#rest")).toContainText("Nothing is due.");
  await page.getByRole("link", { name: "Practise anyway" }).click();
  await awaitQuestion(3);

  // Practice begins at the slip. Another device now gives that position a second answer.
  const nodes = ["h2e2", "h9g7", "g3g4"].map((move, parent) => ({ parent, move }));
  await postAs(page, "/repertoire/red/lines", { fen: startFEN, nodes });
  await board.move("h0g2");
  await expect(page.getByText("so it was skipped").first()).toBeVisible();
  await awaitQuestion(3);

  const opponent = await newVisitor();
  const game = await pair(page, opponent);
  for (const [ply, move] of ["h2e2", "b9c7", "h0g2", "h9g7"].entries()) {
    await postAs(ply % 2 === 0 ? page : opponent, `/games/${game}/moves`, { ply, move });
  }
  await page.goto(`/game/${game}`);
  await postAs(opponent, `/games/${game}/resign`);
  await expect(page.locator("#departure")).toContainText("Your opponent left your lines at move 1");
  await page.locator("#departure .add").click();
  await expect(change).toHaveText("2 moves were added.");
});
