// The fixtures of a test that lets days pass. Import `test` and `expect` from here.

import { Site } from "./site.ts";
import { test as base } from "./test.ts";

export { expect } from "./test.ts";

const hourMilliseconds = 60 * 60 * 1000;

interface Fixtures {
  /** Puts the clocks of the server and of every open browser forward by so many hours. */
  passHours: (hours: number) => Promise<void>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: ({}, use) => new Site({ clocked: true }).lendTo(use),

  passHours: ({ site, browser }, use) =>
    use(async (hours) => {
      await site.advance(hours * hourMilliseconds);
      for (const context of browser.contexts()) {
        await context.clock.setSystemTime(site.now());
      }
    }),
});
