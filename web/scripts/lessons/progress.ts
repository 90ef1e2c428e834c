// What the learner has done. It is kept in the browser, so the course needs no account.

import { store } from "../site/storage.ts";

const storageKey = "chuhe.lessons";

/** The id under which the closing game counts, beside those of the exercises. */
export const firstGame = "first-game";

interface Progress {
  done: string[];
  /** The id of the latest game started from the course. */
  game?: string;
}

// Stands in where the browser refuses storage, so that one page still works.
let latest: Progress = { done: [] };

function load(): Progress {
  try {
    const { done, game } = JSON.parse(localStorage.getItem(storageKey) ?? "{}");
    return {
      done: Array.isArray(done) ? done : [],
      game: typeof game === "string" ? game : undefined,
    };
  } catch {
    return latest;
  }
}

function save(progress: Progress): void {
  latest = progress;
  store(storageKey, JSON.stringify(progress));
}

export function isDone(id: string): boolean {
  return load().done.includes(id);
}

export function markDone(id: string): void {
  const progress = load();
  save({ ...progress, done: [...new Set([...progress.done, id])] });
}

export function courseGame(): string | undefined {
  return load().game;
}

export function rememberGame(game: string): void {
  save({ ...load(), game });
}

export function forgetProgress(): void {
  save({ done: [] });
}
