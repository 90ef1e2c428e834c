// Makes members and rated games through the API.

import type { Page } from "@playwright/test";
import { postAs } from "./game.ts";

export const password = "across the river";

/** Registers the page's visitor. */
export async function register(page: Page, name: string): Promise<void> {
  await postAs(page, "/accounts", { name, password });
}

/** Starts a rated turn-based game between two members. */
export async function pairRated(red: Page, black: Page): Promise<string> {
  const terms = { rated: true, clock: { days: 7 } };
  await postAs(red, "/seeks", { ...terms, side: "red" });
  return (await postAs(black, "/seeks", terms)).game;
}

/** Plays a rated game that the loser resigns, or that is agreed drawn if there is none. */
export async function playRated(red: Page, black: Page, loser?: Page): Promise<string> {
  const id = await pairRated(red, black);
  if (loser) {
    await postAs(loser, `/games/${id}/resign`);
  } else {
    await postAs(red, `/games/${id}/draw`);
    await postAs(black, `/games/${id}/draw`);
  }
  return id;
}
