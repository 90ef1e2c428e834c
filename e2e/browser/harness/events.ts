// Works the pages of events.

import { expect, type Locator, type Page } from "@playwright/test";
import { register } from "./club.ts";
import type { Site } from "./site.ts";

export type ResultButton = "Red wins" | "Draw" | "Black wins";

/** Makes the page's visitor a member called "organiser", who is one. */
export async function becomeOrganiser(page: Page, site: Site): Promise<void> {
  await register(page, "organiser");
  site.run("admin", "grant", "organiser");
}

export class EventPage {
  readonly page: Page;
  readonly me: Locator;
  readonly desk: Locator;
  readonly boards: Locator;
  readonly dialog: Locator;

  constructor(page: Page) {
    this.page = page;
    this.me = page.locator("#me");
    this.desk = page.locator("#desk");
    this.boards = page.locator("#boards li");
    this.dialog = page.locator("dialog[open]").last();
  }

  static async open(page: Page, path: string): Promise<EventPage> {
    await page.goto(path);
    await expect(page.locator("#event[data-ready]")).toBeVisible();
    return new EventPage(page);
  }

  /** Fills in the form for a new event, where `choose` may set more than the name. */
  static async create(page: Page, name: string, choose?: () => Promise<void>): Promise<EventPage> {
    await page.goto("/events");
    await page.getByRole("link", { name: "New event" }).click();
    await page.getByLabel("Name of the event").fill(name);
    await choose?.();
    await page.getByRole("button", { name: "Create the event" }).click();
    await expect(page.locator("#event[data-ready]")).toBeVisible();
    return new EventPage(page);
  }

  get path(): string {
    return new URL(this.page.url()).pathname;
  }

  async press(name: string, within = this.page.locator("#event")): Promise<void> {
    await within.getByRole("button", { name, exact: true }).click();
  }

  async showTab(name: "Pairings" | "Standings" | "Players"): Promise<void> {
    await this.press(name, this.page.locator("#event-tabs"));
    await expect(this.page.locator('#event-tabs [aria-pressed="true"]')).toHaveText(name);
  }

  async addPlayers(lines: string[]): Promise<void> {
    await this.press("Add players", this.desk);
    await this.dialog.getByLabel("One name on each line").fill(lines.join("\n"));
    await this.press("Add", this.dialog);
    await expect(this.dialog).toHaveCount(0);
  }

  async join(name: string): Promise<void> {
    await this.me.getByLabel("Your name").fill(name);
    await this.press("Join the event");
    await expect(this.me.locator("[data-me]")).toContainText(name);
  }

  async pair(round: number): Promise<void> {
    await this.press(`Pair round ${round}`);
    await expect(this.page.locator("#round-head h2")).toContainText(`Round ${round}`);
  }

  /** Returns the names at each board that is shown, Red's first. */
  pairs(): Promise<[string, string][]> {
    return this.boards.evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll("bdi")].map((name) => name.textContent)),
    ) as Promise<[string, string][]>;
  }

  boardOf(player: string): Locator {
    return this.boards.filter({ hasText: player });
  }

  /** A player's report adds to its button's name. */
  async enterResult(player: string, result: ResultButton): Promise<void> {
    await this.boardOf(player).getByRole("button", { name: result }).click();
  }

  /** Opens a player's card from the tab that is shown. */
  async openCard(player: string): Promise<void> {
    await this.press(player, this.page.locator(".event-sheet"));
    await expect(this.page.locator("#card-title")).toHaveText(player);
  }

  async closeDialog(): Promise<void> {
    await this.press("Close", this.dialog);
    await expect(this.dialog).toHaveCount(0);
  }

  /** Returns the standings' rows as the texts of their cells, without the crosstable's. */
  standings(): Promise<string[][]> {
    return this.page
      .locator("#standings tr[data-players]")
      .evaluateAll((rows) =>
        rows.map((row) =>
          [...row.querySelectorAll(":scope > :not(.wide)")].map((cell) => cell.textContent.trim()),
        ),
      );
  }
}
