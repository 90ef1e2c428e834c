// Keeps the page that the service worker shows when the site cannot be reached.

import { language } from "../site/i18n.ts";
import { preference } from "../site/preferences.ts";

const address = "/offline";

/** Fetches the page and its files again after a change of release, language or theme. */
export async function keepOfflinePage(): Promise<void> {
  const edition = [document.documentElement.dataset.assets, language, preference("theme")].join();
  const cache = await caches.open(edition);
  if (await cache.match(address)) {
    return;
  }
  const page = await fetch(`${address}?lang=${language}`);
  if (!page.ok) {
    return;
  }
  const files = (await page.clone().text()).match(/\/assets\/[^"]+\?offline/g);
  await cache.addAll([...new Set(files)]);
  // The page comes last, so that a cache which has it is whole.
  await cache.put(address, page);
  const older = (await caches.keys()).filter((name) => name !== edition);
  await Promise.all(older.map((name) => caches.delete(name)));
}
