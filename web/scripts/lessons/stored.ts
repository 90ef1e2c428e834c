// Earlier releases kept the course's progress in the browser. It moves to the server as soon as
// its owner has a session, and stays here until the server has it.

import type { CourseProgress } from "#api";
import { onSession, post } from "../site/api.ts";
import { forget, readStored } from "../site/storage.ts";

const storageKey = "chuhe.lessons";

function isID(value: unknown): value is string {
  return typeof value === "string" && /^[\w-]{1,64}$/.test(value);
}

export function storedProgress(): CourseProgress {
  try {
    const { done, game } = JSON.parse(readStored(storageKey) ?? "{}");
    return {
      done: Array.isArray(done) ? done.filter(isID) : [],
      game: isID(game) ? game : undefined,
    };
  } catch {
    return { done: [] };
  }
}

export function forgetStoredProgress(): void {
  forget(storageKey);
}

export function handOverStoredProgress(): void {
  onSession(async () => {
    const body = storedProgress();
    if (body.done.length > 0 || body.game) {
      // After a failure, the next page tries again.
      await post("/course/progress", { body }).then(forgetStoredProgress, () => {});
    }
  });
}
