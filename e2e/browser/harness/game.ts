// Starts games through the API, and works the game page.

import { expect, type Locator, type Page } from "@playwright/test";
import { BoardDriver } from "./board.ts";

/** Red mates with two cannons on the seventh ply. */
export const shortGame = ["b2e2", "a6a5", "e2e6", "a5a4", "h2h4", "i6i5", "h4e4"];

/** Posts to the API as the page's visitor, who becomes a guest if unknown. */
export async function postAs(page: Page, path: string, data: object = {}) {
  let response = await page.request.post(`/api/v1${path}`, { data });
  if (response.status() === 401) {
    await page.request.post("/api/v1/guests", { data: {} });
    response = await page.request.post(`/api/v1${path}`, { data });
  }
  await expect(response).toBeOK();
  return response.json();
}

/** Makes a game that the page's visitor plays, as Red unless the terms say otherwise. */
export async function createGame(page: Page, terms: object): Promise<string> {
  return (await postAs(page, "/games", { side: "red", ...terms })).id;
}

/** Makes a game between the visitors of two pages. */
export async function pair(red: Page, black: Page, terms: object = {}): Promise<string> {
  const id = await createGame(red, { opponent: "friend", ...terms });
  await postAs(black, `/games/${id}/join`);
  return id;
}

export class GamePage {
  readonly page: Page;
  readonly board: BoardDriver;
  readonly status: Locator;
  readonly moves: Locator;

  constructor(page: Page) {
    this.page = page;
    this.board = new BoardDriver(page);
    this.status = page.locator("#status");
    this.moves = page.locator("#moves button");
  }

  static async open(page: Page, id: string): Promise<GamePage> {
    await page.goto(`/game/${id}`);
    return new GamePage(page);
  }

  /** Waits until the server's count of moves has reached this page. */
  async expectPly(ply: number): Promise<void> {
    await expect(this.page.locator("#game")).toHaveAttribute("data-ply", String(ply));
  }

  /** Waits for the turn after so many plies, and makes a move by two clicks. */
  async play(ply: number, move: string): Promise<void> {
    await this.expectPly(ply);
    await expect(this.page.locator("#game")).toHaveAttribute("data-status", "playing");
    await this.board.move(move);
  }

  async press(name: string): Promise<void> {
    await this.page.locator("#game").getByRole("button", { name, exact: true }).click();
  }

  async answerDialog(name: string): Promise<void> {
    await this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  }

  async expectSound(sound: string): Promise<void> {
    await expect(this.page.locator("html")).toHaveAttribute("data-last-sound", sound);
  }
}
