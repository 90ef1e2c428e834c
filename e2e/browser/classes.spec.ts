import { BoardDriver } from "./harness/board.ts";
import { register } from "./harness/club.ts";
import { postAs } from "./harness/game.ts";
import { checkPage, expectAccessible, expectFits } from "./harness/page-checks.ts";
import { Pupil } from "./harness/pupil.ts";
import { expect, phone, test } from "./harness/test.ts";

const mate = "b1b9";
const fen = "3ak4/4a4/9/9/9/r8/9/8r/1C7/5K3 w";
const names = ["Badger", "Crane", "Deer", "Elk", "Hare", "Ibis", "Lynx", "Mole", "Owl"];

test("a coach sets homework for ten pupils, sees the grid, and prints it", async ({
  page,
  newVisitor,
  request,
}) => {
  await register(page, "Heron");
  const set = await postAs(page, "/coach/sets", { title: "Cannon mates" });
  const { added } = await postAs(page, `/coach/sets/${set.id}/items`, {
    items: ["First", "Second"].map((title) => ({ kind: "find", title, fen, lines: [[mate]] })),
  });
  const { id, code } = await postAs(page, "/classes", { name: "Tuesday", strangerChat: false });
  await page.goto(`/classes/${id}`);

  // One pupil follows the link on a phone, and nine use the API.
  const fox = await newVisitor(phone);
  await fox.goto(`/join/${code}`);
  await expect(fox.locator(".pupil-terms")).toContainText(/coach sees.*chat only/s);
  await expectFits(fox);
  await fox.getByLabel("Your name").fill("Fox");
  await fox.getByRole("button", { name: "Join the class" }).tap();
  const others = await Promise.all(names.map((name) => Pupil.join(request, code, name)));
  await expect(page.locator("#pupils li")).toHaveCount(10);

  await page.getByRole("button", { name: "Set homework" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Set homework" }).click();
  await expect(page.locator("#homework li")).toContainText(/Cannon mates.*Finished by 0 of 10/s);
  await expectFits(page);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Results" }).click();
  await page.waitForURL(/grid$/);
  const gridPath = new URL(page.url()).pathname;

  await expect(fox.locator("#homework li")).toContainText("0 of 2 solved");
  await expectFits(fox);
  await fox.getByRole("link", { name: "Start" }).tap();
  await expect(fox.locator("#trainer")).toHaveAttribute("data-status", "playing");
  await new BoardDriver(fox).move(mate);
  await expect(fox.locator("#trainer")).toHaveAttribute("data-status", "solved");
  await expectFits(fox);

  const homework = `homework.${gridPath.split("/")[2]}`;
  const tries = [[mate], ["b1b8", mate], ["b1b8", "hint", mate], ["b1e1", "b1b8"]];
  await Promise.all(
    others.map((pupil, index) => pupil.work(homework, added[0], tries[index % 4] ?? [])),
  );
  const marks = ["1", "2", "2*", "×", "1", "1", "2", "2*", "×", "1"];
  await expect(page.locator(".work td b")).toHaveText(marks);
  await expect(page.locator("#mistakes .commonest")).toContainText(/C8\+7\s+6 pupils/);
  await page.locator(".work td.unsolved").first().click();
  await expect(page.locator("#cell-details")).toContainText("Wrong moves: C8=5, C8+7");

  await checkPage(page, gridPath, ".work");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("button", { name: "Print" })).toBeHidden();
  const printed = (await page.pdf({ format: "A4" })).toString("latin1");
  expect(printed.match(/\/Type \/Page\b/g)).toHaveLength(1);

  await expect(
    await page.request.delete(`/api/v1/coach/sets/${set.id}/items/${added[0]}`),
  ).toBeOK();
  await expect(fox.locator("#steps button")).toHaveCount(1);
});
