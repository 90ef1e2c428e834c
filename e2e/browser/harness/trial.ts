// Works the game page's trial board.

import { expect, type Locator, type Page } from "@playwright/test";
import { BoardDriver } from "./board.ts";

export class TrialDialog {
  readonly dialog: Locator;
  readonly board: BoardDriver;
  readonly advice: Locator;
  readonly moves: Locator;
  /** The rows of the tree of saved lines. */
  readonly branches: Locator;

  constructor(page: Page) {
    this.dialog = page.locator("#trial");
    this.board = new BoardDriver(page.locator("#trial-board"));
    this.advice = page.locator("#trial-advice");
    this.moves = page.locator("#trial-moves button:not(.undone)");
    this.branches = page.locator("#conditional-tree .branch");
  }

  static async open(page: Page): Promise<TrialDialog> {
    await page.locator("#controls [data-opens-trial]").click();
    return new TrialDialog(page);
  }

  async play(...moves: string[]): Promise<void> {
    for (const move of moves) {
      const played = await this.moves.count();
      await this.board.move(move);
      await expect(this.moves).toHaveCount(played + 1);
    }
  }

  async press(name: string): Promise<void> {
    await this.dialog.getByRole("button", { name, exact: true }).click();
  }

  /** Saves the moves on the board as conditional moves. */
  async save(): Promise<void> {
    await this.press("Save as conditional moves");
    await expect(this.advice).toContainText("Saved.");
  }
}
