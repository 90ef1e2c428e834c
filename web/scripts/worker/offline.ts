// Stands in for a page that cannot be reached. The copies are made by device/offline-page.ts.

/** Always asks the server first, so no page is stale. Downloads and all else go past the worker. */
export function answerOrExplain(event: FetchEvent): void {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.method !== "GET" || pathname.startsWith("/api/")) {
    return;
  }
  if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(() => keptCopy("/offline")));
  } else if (search === "?offline") {
    event.respondWith(fetch(request).catch(() => keptCopy(request.url)));
  }
}

async function keptCopy(address: string): Promise<Response> {
  return (await caches.match(address, { ignoreVary: true })) ?? Response.error();
}
