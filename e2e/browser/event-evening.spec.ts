// A club evening on real boards, from the empty list of events to the final standings.

import { listed, players, usualResult } from "./harness/evening.ts";
import { becomeOrganiser, EventPage, type ResultButton } from "./harness/events.ts";
import { checkPage, expectAccessible, expectFits } from "./harness/page-checks.ts";
import { expect, phone, test } from "./harness/test.ts";

/** What the evening's results were, kept apart from the site so that it can be checked. */
class Ledger {
  /** For each round, each player's opponent and points. One with no opponent had the bye. */
  readonly rounds: Map<string, { opponent?: string; points: number }>[] = [];

  enter(round: number, [red, black]: [string, string], result: ResultButton): void {
    const points = { "Red wins": 2, Draw: 1, "Black wins": 0 }[result];
    this.round(round).set(red, { opponent: black, points });
    this.round(round).set(black, { opponent: red, points: 2 - points });
  }

  round(round: number) {
    this.rounds[round - 1] ??= new Map();
    return this.rounds[round - 1] ?? new Map();
  }

  points(player: string): number {
    return this.#sum(player, ({ points }) => points);
  }

  /** A bye counts as the lowest score of the evening. */
  opponentsPoints(player: string): number {
    const lowest = Math.min(...players.map((each) => this.points(each)));
    return this.#sum(player, ({ opponent }) => (opponent ? this.points(opponent) : lowest));
  }

  #sum(player: string, value: (entry: { opponent?: string; points: number }) => number): number {
    const entries = this.rounds.flatMap((round) => round.get(player) ?? []);
    return entries.reduce((sum, entry) => sum + value(entry), 0);
  }
}

test("fourteen players, five rounds, a latecomer, a withdrawal and a corrected result", async ({
  page,
  site,
  newVisitor,
}) => {
  test.slow();
  const ledger = new Ledger();
  await becomeOrganiser(page, site);
  const arbiter = await EventPage.create(page, "Friday evening");
  await arbiter.addPlayers(listed);

  const lotus = await EventPage.open(await newVisitor(phone), arbiter.path);
  const maple = await EventPage.open(await newVisitor(phone), arbiter.path);
  await lotus.join("Lotus");
  await maple.join("Maple");
  await expect(arbiter.desk).toContainText("13 players are ready.");

  const playRound = async (round: number) => {
    const bye = page.locator("#round-foot li", { hasText: "Bye" }).locator("bdi");
    for (const name of await bye.allTextContents()) {
      ledger.round(round).set(name, { points: 2 });
    }
    for (const pair of await arbiter.pairs()) {
      if (!ledger.round(round).has(pair[0])) {
        ledger.enter(round, pair, usualResult(pair));
        await arbiter.enterResult(pair[0], usualResult(pair));
      }
    }
  };

  await test.step("two players are paired by hand, and report their own result", async () => {
    await arbiter.pair(1);
    await arbiter.press("Manage");
    await arbiter.press("Pair by hand", arbiter.dialog);
    await arbiter.dialog.getByLabel("Red").selectOption("Maple");
    await arbiter.dialog.getByLabel("Black").selectOption("Lotus");
    await arbiter.press("Pair these two");
    await expect(lotus.me).toContainText("You play Black against Maple");
    await expect(arbiter.boards).toHaveCount(6);

    await lotus.press("I won");
    await expect(maple.me).toContainText("Your opponent reports that you lost.");
    await expect(arbiter.boardOf("Lotus").getByLabel("Black reports this result")).toBeVisible();
    await expectFits(maple.page);
    await expectAccessible(maple.page);
    await maple.press("Confirm");
    await expect(arbiter.boardOf("Lotus").locator(".pairing-score")).toHaveText("0–2");
    ledger.enter(1, ["Maple", "Lotus"], "Black wins");
    await playRound(1);
  });

  await test.step("a latecomer plays from round 2", async () => {
    await arbiter.addPlayers(["Nettle"]);
    await expect(arbiter.desk).toContainText("14 players are ready.");
    for (const round of [2, 3]) {
      await arbiter.pair(round);
      await expect(arbiter.boards).toHaveCount(7);
      await playRound(round);
    }
  });

  await test.step("a player leaves, and a result of round 2 is corrected", async () => {
    await arbiter.openCard("Fern");
    await arbiter.press("Withdraw", arbiter.dialog);
    await arbiter.closeDialog();
    await expect(arbiter.desk).toContainText("13 players are ready.");

    await arbiter.press("Round 2");
    await expect(page.locator("#round-head h2")).toHaveText("Round 2");
    const [top = ["", ""]] = await arbiter.pairs();
    const upset = usualResult(top) === "Red wins" ? "Black wins" : "Red wins";
    await arbiter.press(upset, arbiter.boards.first());
    await expect(page.locator("#toasts")).toHaveText(`Table 1 is corrected: ${upset}.`);
    ledger.enter(2, top, upset);
  });

  for (const round of [4, 5]) {
    await arbiter.pair(round);
    await expect(arbiter.boardOf("Fern")).toHaveCount(0);
    await playRound(round);
  }

  await test.step("everyone sees the final standings", async () => {
    await expect(lotus.page.locator("#winners")).toBeVisible();
    const shown = (await lotus.standings()).map(([, name = "", points, buchholz]) => ({
      name,
      figures: [Number(points), Number(buchholz)],
    }));
    expect(shown.map(({ name }) => name).toSorted()).toEqual(players);
    for (const { name, figures } of shown) {
      expect(figures, name).toEqual([ledger.points(name), ledger.opponentsPoints(name)]);
    }
    const merits = shown.map(({ figures: [points = 0, buchholz = 0] }) => 100 * points + buchholz);
    expect(merits).toEqual(merits.toSorted((a, b) => b - a));
    await expect(lotus.page.locator("#winners li").first()).toContainText(shown[0]?.name ?? "");

    await lotus.openCard("Lotus");
    const working = lotus.dialog.locator("details", { hasText: "Buchholz" });
    await working.locator("summary").click();
    await expect(working.locator("summary strong")).toHaveText(
      `${ledger.opponentsPoints("Lotus")}`,
    );
    await expect(working.locator("tr").first()).toHaveText(
      new RegExp(`1\\s*Maple\\s*${ledger.points("Maple")}`),
    );
    await expectAccessible(lotus.page);
    await checkPage(page, arbiter.path, "#standings");
  });
});
