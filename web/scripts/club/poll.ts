/** Runs `task` now, and again after each pause while the page is in view. A failure is retried. */
export function poll(task: () => Promise<void>, pauseMilliseconds: number): void {
  let timer: number | undefined;
  const run = async () => {
    clearTimeout(timer);
    if (!document.hidden) {
      await task().catch(() => undefined);
      clearTimeout(timer);
      timer = setTimeout(run, pauseMilliseconds);
    }
  };
  document.addEventListener("visibilitychange", run);
  void run();
}
