// Keeps a projector's screen for the wall: full, and awake.

/** Browsers that cannot fill the screen, as on an iPhone, get no button. */
export function wireFullScreen(button: HTMLElement): void {
  const showButton = () => {
    button.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
  };
  showButton();
  document.addEventListener("fullscreenchange", showButton);
  button.addEventListener("click", () => void document.documentElement.requestFullscreen());
}

/** Nobody touches the computer for hours. A browser takes the lock back while a page is hidden. */
export function keepAwake(): void {
  const ask = () => {
    if (!document.hidden) {
      // It is refused on a low battery, and the screen then sleeps as usual.
      navigator.wakeLock?.request("screen").catch(() => {});
    }
  };
  ask();
  document.addEventListener("visibilitychange", ask);
}
