import { createGame, GamePage, pair, postAs } from "./harness/game.ts";
import { expect, test } from "./harness/test.ts";

test("a takeback cancels the premove", async ({ page, newVisitor }) => {
  const second = await newVisitor();
  const id = await pair(page, second);
  for (const [ply, move] of ["h2e2", "h9g7", "h0g2"].entries()) {
    await postAs(ply % 2 === 0 ? page : second, `/games/${id}/moves`, { ply, move });
  }
  const red = await GamePage.open(page, id);
  await red.press("Take back");
  await expect(red.status).toContainText("You have asked");
  await red.board.move("e2e6");
  expect(await red.board.points("premove")).toEqual(["e2", "e6"]);

  await postAs(second, `/games/${id}/takeback`);
  await expect(page.locator("#toasts")).toHaveText("Move taken back.");
  await expect(red.status).toContainText("Your turn");
  expect(await red.board.points("premove")).toEqual([]);
  await red.play(2, "b0c2");
  await expect(red.moves).toHaveText(["C2=5", "H8+7", "H8+7"]);
});

test("offers, their answers, hints and warnings are all shown", async ({ page, newVisitor }) => {
  const second = await newVisitor();
  const id = await createGame(page, { opponent: "friend", fen: "4k4/8R/9/9/9/9/9/9/9/3K5 w" });
  const opponent = (action: string, body = {}) => postAs(second, `/games/${id}/${action}`, body);
  await opponent("join");
  for (const [ply, move] of "i8i9 e9e8 i9i8 e8e9 i8i9 e9e8".split(" ").entries()) {
    await postAs(ply % 2 === 0 ? page : second, `/games/${id}/moves`, { ply, move });
  }
  const red = await GamePage.open(page, id);
  await red.press("Hint");
  await expect(red.status).toContainText("along the arrow");
  await opponent("draw");
  await opponent("takeback");
  const draw = page.getByRole("group", { name: "offers a draw" });
  const takeback = page.getByRole("group", { name: "asks to take back" });
  await expect(takeback).toBeVisible();
  await expect(red.status).toContainText(/Your turn.*perpetual check.*along the arrow/s);
  await draw.getByRole("button", { name: "Decline" }).click();
  await expect(draw).toBeHidden();
  await takeback.getByRole("button", { name: "Decline" }).click();
  await expect(takeback).toBeHidden();

  // The answers wait for a player who was not looking.
  const black = await GamePage.open(second, id);
  await expect(black.status).toContainText("declined the draw");
  await expect(black.status).toContainText("declined the takeback");

  await opponent("resign");
  await black.press("Rematch");
  await expect(red.status).toContainText(/Black resigned.*offers a rematch/s);
  await red.press("Decline");
  await expect(black.status).toContainText(/Black resigned.*declined the rematch/s);
});
