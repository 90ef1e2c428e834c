import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The headless shell comes first. The full browser also paints its own toolbars, unseen, which
// about triples the cost of loading a page.
const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** Returns the browser that CHROMIUM names, or else the first one on PATH. */
export function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const browser = process.env.CHROMIUM || candidates.find((path) => existsSync(path));
  if (!browser) {
    throw new Error("The browser tests need Chromium: install it, or set CHROMIUM to its path.");
  }
  return browser;
}

// For every window the full browser preloads the address bar's pop-ups and a spare process, and
// for every navigation it makes a new frame. Tests see none of that, and it is costly.
const costlyFeatures = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "SpareRendererForSitePerProcess",
  "RenderDocument",
];

// Only the last --disable-features counts, so ours repeats those that Playwright turns off to
// keep the browser steady and off the network.
const playwrightFeatures = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
];

export const chromiumFlags = [
  "--disable-gpu",
  "--disable-quic",
  `--disable-features=${[...costlyFeatures, ...playwrightFeatures].join(",")}`,
];
