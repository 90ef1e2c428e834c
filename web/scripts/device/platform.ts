// What kind of device shows the page.

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
export function isAppleMobile(): boolean {
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
}

/** Reports whether the site was opened from its own icon, and not in a browser's tab. */
export function isInstalled(): boolean {
  return matchMedia("(display-mode: standalone)").matches;
}
