// What the device shows of the site's news outside its pages.

import { findWorker } from "./worker.ts";

/** Puts a number on the installed site's icon, where the system allows it. Zero removes it. */
export function setBadge(count: number): void {
  navigator.setAppBadge?.(count).catch(() => {});
}

/** Takes away the pushed messages that lead to a page, or with no path, all of them. */
export async function closeMessages(path?: string): Promise<void> {
  const worker = await findWorker();
  for (const message of (await worker?.getNotifications?.()) ?? []) {
    if (path === undefined || message.data?.path === path) {
      message.close();
    }
  }
}
