// The fixtures of every browser test. Import `test` and `expect` from here.

import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from "@playwright/test";
import { Site } from "./site.ts";

export { expect };

export const phone: BrowserContextOptions = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
};

interface Fixtures {
  /** A server with an empty database, for this test alone. `page` is pointed at it. */
  site: Site;
  /** Opens a page in another browser, with cookies of its own. */
  newVisitor: (options?: BrowserContextOptions) => Promise<Page>;
  /** Uncaught errors, policy violations and requests to other hosts. Any fails the test. */
  faults: string[];
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: ({}, use) => new Site().lendTo(use),

  baseURL: ({ site }, use) => use(site.url),

  // biome-ignore lint/correctness/noEmptyPattern: as above
  faults: async ({}, use) => {
    const faults: string[] = [];
    await use(faults);
    expect(faults).toEqual([]);
  },

  context: async ({ context, faults }, use) => {
    watch(context, faults);
    await use(context);
  },

  newVisitor: async ({ browser, site, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options = {}) => {
      const context = await browser.newContext({ baseURL: site.url, ...options });
      watch(context, faults);
      contexts.push(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

function watch(context: BrowserContext, faults: string[]): void {
  context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) {
      faults.push(message.text());
    }
  });
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== "127.0.0.1") {
      faults.push(`a request to another host: ${request.url()}`);
    }
  });
}
