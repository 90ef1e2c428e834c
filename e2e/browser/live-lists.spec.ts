import type { WebSocketRoute } from "@playwright/test";
import { register } from "./harness/club.ts";
import { pair, postAs } from "./harness/game.ts";
import { expect, test } from "./harness/test.ts";

test("the focus stays on an offer while others come and go", async ({ page, newVisitor, site }) => {
  const other = await newVisitor();
  const offer = (days: number) => postAs(other, "/seeks", { clock: { days } });
  const oldest = await offer(1);
  await offer(2);
  await page.goto("/lobby");
  const rows = page.locator("#open-seeks li");
  const play = rows.filter({ hasText: "2 days" }).getByRole("button");
  await play.focus();

  await offer(3);
  await other.request.delete(`/api/v1/seeks/${oldest.id}`);
  await expect(rows).toHaveText([/3 days/, /2 days/]);
  await site.kill();
  await expect(page.locator("#lobby-offline")).not.toBeEmpty();
  await site.start();
  await register(other, "newcomer");
  await expect(rows).toHaveText([/newcomer/, /newcomer/]);

  await expect(play).toBeFocused();
  await page.keyboard.press("Enter");
  await page.waitForURL(/\/game\/\w+$/);
});

test("a game to watch moves on in the lobby, and is on its player's page", async ({
  page,
  newVisitor,
}) => {
  const [red, black] = [await newVisitor(), await newVisitor()];
  await register(red, "red-player");
  const id = await pair(red, black, { clock: { initial: 600 } });
  await page.goto("/lobby");
  await page.locator(".watch-card").focus();
  await postAs(red, `/games/${id}/moves`, { ply: 0, move: "h2e2" });
  await expect(page.locator(".watch-card .board")).toHaveAttribute("data-fen", /1C2C4/);
  await expect(page.locator(".watch-card")).toBeFocused();

  await page.goto("/players/red-player");
  await expect(page.locator("#playing .board")).toHaveAttribute("data-fen", /1C2C4/);
});

// No row of the lobby has a field, so the test stands in for the server.
test("typed text stays in a row that changes and moves", async ({ page }) => {
  let socket: WebSocketRoute | undefined;
  await page.routeWebSocket(/lobby\/socket/, (route) => {
    socket = route;
  });
  await page.goto("/lobby");
  await expect.poll(() => socket !== undefined).toBe(true);
  const send = (keys: string[], html: Record<string, string>) => {
    socket?.send(JSON.stringify({ type: "list", list: { name: "open-seeks", keys, html } }));
  };

  send(["a", "b", "c"], { a: "<li>a</li>", b: "<li>b</li>", c: '<li>c<input name="note"></li>' });
  const note = page.locator('[name="note"]');
  await note.pressSequentially("rver");
  await note.press("Home");
  await note.press("ArrowRight");
  send(["c", "d", "a"], { c: '<li><b>new</b> c<input name="note"></li>', d: "<li>d</li>" });
  await expect(page.locator("#open-seeks li")).toHaveText(["new c", "d", "a"]);
  await page.keyboard.type("i");
  await expect(note).toHaveValue("river");

  send(["a", "d", "c"], {});
  await expect(page.locator("#open-seeks li")).toHaveText(["a", "d", "new c"]);
  await expect(note).toBeFocused();
});
