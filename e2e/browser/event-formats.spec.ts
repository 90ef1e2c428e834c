// A short event of each format besides the Swiss evening.

import { register } from "./harness/club.ts";
import { becomeOrganiser, EventPage } from "./harness/events.ts";
import { postAs } from "./harness/game.ts";
import { checkPage, expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

test("a round robin with check-in, a forfeit and an undone round", async ({ page, site }) => {
  await becomeOrganiser(page, site);
  await checkPage(page, "/events/new", "#save-event:enabled");
  const arbiter = await EventPage.create(page, "Four friends", async () => {
    await page.getByLabel("Round robin").check();
    await page.getByText("Entry and notes").click();
    await page.getByLabel("Players must check in").check();
    await page.getByText("Points and tie-breaks").click();
    await page.getByLabel("Win", { exact: true }).fill("3");
    await page.getByRole("button", { name: "Move up: Wins", exact: true }).click();
    await expectFits(page);
  });
  await arbiter.addPlayers(["Aspen", "Birch", "Cedar", "Daisy", "Elder"]);
  for (const name of ["Aspen", "Birch", "Cedar", "Daisy"]) {
    await arbiter.press("Check in", page.locator("#entrants li", { hasText: name }));
  }
  await expect(arbiter.desk).toContainText("4 players are ready. 1 player has not checked in");

  await arbiter.pair(1);
  await arbiter.press("Draw", arbiter.boards.first());
  await expect(arbiter.desk).toContainText("1 result to come");
  await checkPage(page, arbiter.path, "#boards");
  await arbiter.press("Manage");
  await arbiter.press("Undo round 1");
  await expect(arbiter.dialog).toContainText("1 result will be lost.");
  await arbiter.press("Undo round 1", arbiter.dialog);

  // Whoever comes first in the alphabet wins, except that Daisy misses her game against Aspen.
  for (const round of [1, 2, 3]) {
    await arbiter.pair(round);
    for (const [i, [red, black]] of (await arbiter.pairs()).entries()) {
      const result = red < black ? "Red wins" : "Black wins";
      if (round === 1 && i === 0) {
        await arbiter.press("More for table 1");
        await arbiter.press(`${result} by forfeit`, arbiter.dialog);
      } else {
        await arbiter.enterResult(red, result);
      }
    }
  }
  await expect(page.locator("#winners li")).toHaveText([/Aspen\s*9/, /Birch\s*6/, /Cedar\s*3/]);
  await expect(page.locator("#standings abbr")).toHaveText(["Wins", "SB", "Tied"]);

  await test.step("the form shows the settings again, and changes one", async () => {
    const { path } = arbiter;
    const read = async () =>
      (await page.request.get(`/api/v1/tournaments/${path.slice(8)}`)).json();
    const before = await read();
    await page.goto(`${path}/edit`);
    await page.getByLabel("Name of the event").fill("<b>Old friends</b>");
    await arbiter.press("Save", page.locator("main"));
    await expect(page.locator("h1")).toHaveText("<b>Old friends</b>");
    expect(await read()).toEqual({
      ...before,
      name: "<b>Old friends</b>",
      version: before.version + 1,
    });
  });
  await checkPage(page, "/events", ".event-card");
});

test("an online arena", async ({ page, site, newVisitor }) => {
  await becomeOrganiser(page, site);
  const arbiter = await EventPage.create(page, "Quick hour", async () => {
    await page.getByLabel("Arena").check();
    await page.getByLabel("Online").check();
  });
  const [aspen, birch] = [await newVisitor(phone), await newVisitor(phone)];
  await (await EventPage.open(aspen, arbiter.path)).join("Aspen");
  await (await EventPage.open(birch, arbiter.path)).join("Birch");
  await arbiter.press("Start the event");
  await expect(page.getByRole("timer")).toHaveText(/Time left:\s*(59:\d\d|1:00:00)/);

  await aspen.waitForURL("/game/*");
  const game = new URL(aspen.url()).pathname;
  await expect(page.locator("#top-boards a")).toHaveAttribute("href", game);
  await expect(page.locator("#top-boards .board")).toBeVisible();

  const api = game.replace("/game/", "/games/");
  const { players } = await (await aspen.request.get(`/api/v1${api}`)).json();
  const [red, black] = players.you === "red" ? [aspen, birch] : [birch, aspen];
  await postAs(red, `${api}/moves`, { ply: 0, move: "h2e2" });
  await postAs(black, `${api}/moves`, { ply: 1, move: "h9g7" });

  // Aspen pauses during the game, so that no second one can follow it.
  const playing = await EventPage.open(aspen, arbiter.path);
  await expect(playing.me.getByRole("link", { name: "Go to my game" })).toBeVisible();
  await playing.press("Pause");
  await expect(playing.me).toContainText("You are taking a pause");
  await postAs(birch, `${api}/resign`);
  await expect(playing.me).toContainText("Last game, against Birch: Win");
  await expectAccessible(playing.page);

  await arbiter.press("End the event");
  await arbiter.press("End the event", arbiter.dialog);
  await expect(playing.page.locator("#winners li")).toHaveText([/Aspen\s*2 pts/]);
  expect(await playing.standings()).toEqual([
    ["1", "Aspen", "2", "1"],
    ["2", "Birch", "0", "1"],
  ]);
});

test("a ladder", async ({ page, site, newVisitor }) => {
  await becomeOrganiser(page, site);
  const arbiter = await EventPage.create(page, "Club ladder", async () => {
    await page.getByLabel("Ladder").check();
    await page.getByLabel("Online").check();
  });
  const [first, second] = [await newVisitor(phone), await newVisitor(phone)];
  await register(first, "Aspen");
  const aspen = await EventPage.open(first, arbiter.path);
  await aspen.press("Join the event");
  const birch = await EventPage.open(second, arbiter.path);
  await birch.join("Birch");
  await arbiter.press("Start the event");

  await aspen.press("Challenge");
  await expect(birch.me).toContainText("You are challenged");
  await expectFits(second);
  await birch.press("Decline");
  await birch.press("Challenge");
  await aspen.press("Accept");
  await second.waitForURL("/game/*");

  await arbiter.showTab("Pairings");
  await arbiter.press("More for table 1");
  const birchWins = (await arbiter.pairs())[0]?.[0] === "Birch" ? "Red wins" : "Black wins";
  await arbiter.press(birchWins, arbiter.dialog);
  await expect(arbiter.dialog).toContainText("End the online game with this result?");
  await arbiter.press(birchWins, arbiter.dialog);
  await arbiter.showTab("Standings");
  await expect
    .poll(() => arbiter.standings())
    .toEqual([
      ["1", "Birch", "2", "2", "1"],
      ["2", "Aspen", "1", "0", "1"],
    ]);

  await EventPage.open(first, arbiter.path);
  await aspen.openCard("Birch");
  await expect(aspen.dialog).toContainText("played each other too recently");
});
