import { register } from "./harness/club.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

const ending = "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 0 1";

test("a member is followed, challenged from the editor, and blocked", async ({
  page,
  newVisitor,
}) => {
  const pupil = await newVisitor(phone);
  await register(page, "coach");
  await register(pupil, "pupil");
  await pupil.goto("/people");
  await pupil.getByLabel("Follow a member").fill("coach");
  await pupil.getByRole("button", { name: "Follow", exact: true }).tap();
  await expect(pupil.locator("#following li")).toContainText("Offline");

  await page.goto(`/editor?${new URLSearchParams({ fen: ending })}`);
  await expect(pupil.locator("#following li")).toContainText("Online");
  await expectFits(pupil);
  await expectAccessible(pupil);
  await page.getByRole("link", { name: "Challenge a player" }).click();
  await expect(page.locator("#set-position")).toContainText("Black to move");
  await page.getByRole("textbox", { name: "FEN" }).fill(`[FEN "${ending}"]`);
  await page.getByLabel("Opponent", { exact: true }).fill("pupil");
  await page.getByRole("button", { name: "Send the offer" }).click();

  await pupil.goto("/lobby");
  await expect(pupil.locator("#challenges .board-pieces > *")).toHaveCount(3);
  await pupil.getByRole("button", { name: "Accept" }).tap();
  await page.waitForURL(/\/game\//);
  await pupil.waitForURL(/\/game\//);

  const rematch = page.getByRole("button", { name: "Rematch" });
  await page.getByRole("button", { name: "Abort" }).click();
  await expect(rematch).toBeVisible();

  await pupil.goto("/players/coach");
  await pupil.getByRole("button", { name: "Block" }).tap();
  await pupil.getByRole("dialog").getByRole("button", { name: "Block" }).tap();
  await expect(pupil.getByRole("button", { name: "Unblock" })).toBeVisible();
  await expect(page.locator("#chat form")).toBeHidden();
  await expect(rematch).toBeHidden();
  await pupil.goto("/people");
  await pupil.getByRole("button", { name: "Unblock" }).tap();
  await expect(page.locator("#chat form")).toBeVisible();
  await expect(rematch).toBeVisible();
});
