// Stand-ins for the parts of a browser that would call its maker's push service, or the system.

import { createECDH, randomBytes } from "node:crypto";
import type { BrowserContext, Page, Worker } from "@playwright/test";

/**
 * Replaces the browser's permission and subscription with ones in local storage. A test that uses
 * it must cause no notice while subscribed, or the server would look the address up.
 */
export async function pretendPushService(context: BrowserContext): Promise<void> {
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  await context.addInitScript((keys) => {
    const current = () => {
      const endpoint = localStorage.getItem("test-endpoint");
      const unsubscribe = async () => localStorage.removeItem("test-endpoint");
      return endpoint && { endpoint, unsubscribe, toJSON: () => ({ endpoint, keys }) };
    };
    Object.assign(PushManager.prototype, {
      getSubscription: async () => current(),
      subscribe: async () => {
        localStorage.setItem("test-endpoint", `https://push.invalid/${crypto.randomUUID()}`);
        return current();
      },
    });
    const permission = () => localStorage.getItem("test-permission") ?? "granted";
    Object.defineProperty(Notification, "permission", { get: permission });
    Object.assign(Notification, { requestPermission: async () => permission() });
  }, keys);
}

/** Makes the worker list what it asks of the system, and returns a function that reads the list. */
export async function recordSystemCalls(worker: Worker): Promise<() => Promise<unknown[]>> {
  const calls = await worker.evaluateHandle(() => {
    const calls: unknown[] = [];
    const record = (name: string) => async (first: unknown, second?: unknown) => {
      calls.push(second ? [name, first, second] : [name, first]);
    };
    Object.assign(self.registration, { showNotification: record("show") });
    Object.assign(self.clients, { openWindow: record("open") });
    Object.assign(navigator, { setAppBadge: record("badge") });
    return calls;
  });
  return () => calls.jsonValue();
}

/** Hands the worker a message, as the browser does once it has decrypted one. */
export async function deliverPush(page: Page, message: object): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const registrationId = new Promise<string>((resolve) => {
    session.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => {
      if (first) {
        resolve(first.registrationId);
      }
    });
  });
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.deliverPushMessage", {
    origin: new URL(page.url()).origin,
    registrationId: await registrationId,
    data: JSON.stringify(message),
  });
}

export async function tapNotification(worker: Worker, data: object): Promise<void> {
  await worker.evaluate(async (data) => {
    const work: Promise<unknown>[] = [];
    const tap = Object.assign(new Event("notificationclick"), {
      notification: { data, close() {} },
      waitUntil: (promise: Promise<unknown>) => work.push(promise),
    });
    self.dispatchEvent(tap);
    await Promise.all(work);
  }, data);
}
