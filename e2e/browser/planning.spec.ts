// A turn-based player's aids: the trial board, conditional moves, confirmation and notes.

import { GamePage, pair, postAs } from "./harness/game.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";
import { TrialDialog } from "./harness/trial.ts";

test.use({ ...phone, viewport: { width: 360, height: 640 } });

test("lines from the trial board are saved as a tree and played", async ({ page, newVisitor }) => {
  const black = await newVisitor();
  const id = await pair(page, black, { clock: { days: 3 } });
  const game = await GamePage.open(page, id);
  const trial = await TrialDialog.open(page);
  await trial.play("h2e2", "h9g7");
  await trial.board.move("h0f1");
  await expect(trial.advice).toContainText("blocks the horse");
  await trial.play("h0g2", "i9h9", "i0h0");
  await game.expectPly(0);

  await trial.press("Play C2=5 in the game");
  await game.answerDialog("Confirm");
  await expect(trial.moves).toHaveText(["H8+7", "H2+3", "R9=8", "R1=2"]);
  await expect(page.locator("#save-line")).toBeInViewport({ ratio: 1 });
  await trial.save();
  await trial.press("If H8+7, then H2+3");
  await expect(trial.moves).toHaveCount(2);
  await trial.play("g6g5", "c3c4");
  await trial.save();

  await trial.press("Previous move");
  await expect(trial.moves).toHaveCount(3);
  await trial.play("b0c2");
  await trial.press("Save as conditional moves");
  await game.answerDialog("Replace");
  const tree = ["If H8+7, then H2+3", "If R9=8, then R1=2", "If P7+1, then H8+7"];
  await expect(trial.branches).toHaveText(tree);
  await expectFits(page);
  await expectAccessible(page);

  await postAs(black, `/games/${id}/moves`, { ply: 1, move: "h9g7" });
  await expect(trial.branches).toHaveText(tree.slice(1));
  await expect(game.status).toContainText("Your saved reply H2+3 was played.");
  await trial.press("Remove the reply to R9=8 and what follows it");
  await expect(trial.branches).toHaveText(tree.slice(2));
  await postAs(black, `/games/${id}/moves`, { ply: 3, move: "i9h9" });
  await expect(trial.advice).toContainText("The real game has changed");
  await trial.press("Close");
  await expect(game.moves).toHaveText(["C2=5", "H8+7", "H2+3", "R9=8"]);
});

test("a move waits for its confirmation, and notes lose nothing", async ({ page, newVisitor }) => {
  const black = await newVisitor();
  const id = await pair(page, black);
  const game = await GamePage.open(page, id);
  await game.press("Pieces and notation");
  await page.getByLabel("Confirm each move").selectOption("In turn-based games");
  await page.keyboard.press("Escape");

  await game.board.move("b2e2");
  await game.press("Cancel");
  await game.board.move("h2e2");
  await game.board.tap("e2"); // the second half of a double tap
  await expect(page.locator("#confirm-move")).toBeInViewport({ ratio: 1 });
  await game.expectPly(0);
  await page.locator("#confirm-move").dblclick();
  await game.expectPly(1);
  await postAs(black, `/games/${id}/moves`, { ply: 1, move: "h9g7" });
  await game.play(2, "h0g2");
  await postAs(black, `/games/${id}/takeback`);
  await game.press("Accept");
  await expect(game.status).toContainText("your move was not sent");
  await expect(game.moves).toHaveText(["C2=5"]);

  const otherTab = await page.context().newPage();
  await otherTab.route("**/notes", (route) => route.abort());
  await otherTab.goto(`/game/${id}`);
  for (const [tab, text, outcome] of [
    [otherTab, "Written with no connection", "Not saved yet"],
    [page, "Watch the horse", "Saved."],
  ] as const) {
    await tab.locator("#notes summary").click();
    await tab.locator("#notes textarea").fill(text);
    await tab.locator("#notes textarea").blur();
    await expect(tab.locator("#notes")).toContainText(outcome);
  }
  await otherTab.close();
  await page.reload();
  const both = "Written with no connection\nWatch the horse";
  await expect(page.locator("#notes textarea")).toHaveValue(both);
  expect(await (await page.request.get(`/api/v1/games/${id}/notes`)).json()).toEqual({
    text: both,
  });
});
