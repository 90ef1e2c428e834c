// Pushed messages, which the server has already put into the device's language.

declare const self: ServiceWorkerGlobalScope;

/** The type `payload` in the Go package `push`. */
interface Message {
  title: string;
  body: string;
  lang: string;
  path: string;
  tag: string;
  count: number;
}

/** Shows every message, because browsers end a subscription whose pushes show nothing. */
export async function showMessage({ title, body, lang, path, tag, count }: Message): Promise<void> {
  const options = {
    body,
    lang,
    tag,
    // A message that replaces another would otherwise arrive in silence.
    renotify: true,
    icon: "/icons/192.png",
    badge: "/icons/status-bar.png",
    data: { path },
  };
  await self.registration.showNotification(title, options);
  await navigator.setAppBadge?.(count).catch(() => {});
}

/** Brings forward a window that shows the page, and otherwise opens it. Others keep their work. */
export async function openPage(path: string): Promise<void> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = windows.find(({ url }) => new URL(url).pathname === path);
  await (showing ? showing.focus() : self.clients.openWindow(path));
}

/** A browser may change its push address while no page is open to tell the server. */
export async function renewSubscription(change: PushSubscriptionChangeEvent): Promise<void> {
  let subscription = change.newSubscription;
  if (!subscription && change.oldSubscription) {
    subscription = await self.registration.pushManager.subscribe(change.oldSubscription.options);
  }
  if (subscription) {
    await fetch("/api/v1/push", {
      method: "PUT",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(subscription),
    });
  }
}
