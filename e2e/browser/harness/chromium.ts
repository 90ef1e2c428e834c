import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome"];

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
