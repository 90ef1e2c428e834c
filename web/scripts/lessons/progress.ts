// What the learner has done in the course.

import type { CourseProgress } from "#api";
import { toastError } from "../site/announce.ts";
import { del, get, hasSession } from "../site/api.ts";
import { forgetStoredProgress, storedProgress } from "./stored.ts";

/** Returns what the server knows, with whatever the browser has yet to hand over. */
export async function loadProgress(): Promise<CourseProgress> {
  // Read first, since the handing over may end while the server answers.
  const stored = storedProgress();
  try {
    const kept = hasSession() ? await get("/course/progress") : { done: [] };
    return { done: [...kept.done, ...stored.done], game: kept.game ?? stored.game };
  } catch (error) {
    toastError(error);
    return stored;
  }
}

export async function forgetProgress(): Promise<void> {
  if (hasSession()) {
    await del("/course/progress");
  }
  forgetStoredProgress();
}
