import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { program, repository } from "../../browser/harness/build.ts";

/** The folder of records that the guides' commands also read. */
export const archive = join(repository, "e2e/manual/testdata/archive");

/** Saves a part of a page, or all of it that is in view. */
export async function picture(name: string, part: Locator | Page): Promise<void> {
  save(name, await part.screenshot());
}

/** Saves the README's picture. */
export async function frontPicture(page: Page): Promise<void> {
  compress("docs/screenshot.png", await page.screenshot());
}

/** Saves what `chuhe diagram` draws with these flags. */
export function diagram(name: string, ...flags: string[]): void {
  const look = ["--to", "png", "--pieces", "pictures", "--width", "432"];
  save(name, execFileSync(program, ["diagram", ...look, ...flags]));
}

function save(name: string, png: Buffer): void {
  compress(`docs/guides/pictures/${name}.png`, png);
}

// A palette makes the files several times smaller, and every release archive carries them.
function compress(path: string, png: Buffer): void {
  const file = join(repository, path);
  execFileSync("pngquant", ["--nofs", "--strip", "--force", "--output", file, "128", "-"], {
    input: png,
  });
}
