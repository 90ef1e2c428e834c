// The service worker, which shows pushed messages and stands in for a page that cannot be reached.

import { answerOrExplain } from "./offline.ts";
import { openPage, renewSubscription, showMessage } from "./pushes.ts";

declare const self: ServiceWorkerGlobalScope;

// A new release's worker takes over only when the site's pages have closed. Until then the old one
// does no harm, since it holds nothing of a release.
self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
});

self.addEventListener("fetch", answerOrExplain);

self.addEventListener("push", (event) => {
  event.waitUntil(showMessage(event.data?.json()));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});

self.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(renewSubscription(event));
});
