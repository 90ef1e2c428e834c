import { register } from "../../browser/harness/club.ts";
import { GamePage, pair, postAs } from "../../browser/harness/game.ts";
import { expect, test } from "../../browser/harness/test.ts";
import { frontPicture } from "./picture.ts";

const opening = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5";

test("the README's picture", async ({ page, newVisitor }) => {
  const black = await newVisitor();
  await register(page, "Riverside");
  await register(black, "Old horse");
  const id = await pair(page, black, { clock: { initial: 600, increment: 5 } });
  const moves = opening.split(" ");
  for (const [ply, move] of moves.entries()) {
    await postAs(ply % 2 === 0 ? page : black, `/games/${id}/moves`, { ply, move });
  }
  await postAs(black, `/games/${id}/chat`, { text: "Good luck!" });
  await postAs(page, `/games/${id}/chat`, { text: "You too." });

  await page.setViewportSize({ width: 1200, height: 740 });
  await GamePage.open(black, id);
  const game = await GamePage.open(page, id);
  await game.expectPly(moves.length);
  await game.board.click("b0");
  await page.mouse.move(0, 0);
  await expect(game.board.element.locator(".destination").first()).toBeVisible();
  await frontPicture(page);
});
