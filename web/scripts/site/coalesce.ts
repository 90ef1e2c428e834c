/**
 * Returns a function that runs `task`, one run at a time. Calls during a run are answered together
 * by one more run, so an old reply never replaces a newer one.
 */
export function coalesce(task: () => Promise<void>): () => void {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) {
      return;
    }
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
