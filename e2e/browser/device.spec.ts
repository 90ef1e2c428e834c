import { register } from "./harness/club.ts";
import { expectFits } from "./harness/page-checks.ts";
import {
  deliverPush,
  pretendPushService,
  recordSystemCalls,
  tapNotification,
} from "./harness/push.ts";
import { expect, phone, test } from "./harness/test.ts";

test.use({ ...phone, serviceWorkers: "allow" });

test("the worker shows a push, and explains a lost connection", async ({ page, context, site }) => {
  const started = context.waitForEvent("serviceworker");
  await page.goto("/signin?lang=et");
  const worker = await started;
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const systemCalls = await recordSystemCalls(worker);
  const shown = { body: "Sinu kord.", lang: "et", tag: "abc" };
  await deliverPush(page, { ...shown, title: "Chuhe", path: "/game/abc", count: 2 });
  await expect.poll(systemCalls).toMatchObject([
    ["show", "Chuhe", { ...shown, data: { path: "/game/abc" } }],
    ["badge", 2],
  ]);
  await tapNotification(worker, { path: "/game/abc" });
  expect((await systemCalls()).at(-1)).toEqual(["open", "/game/abc"]);

  await expect
    .poll(() => page.evaluate(async () => (await caches.match("/offline"))?.ok))
    .toBe(true);

  // Not even the page that was just seen comes from a cache.
  await site.kill();
  const session = await context.newCDPSession(page);
  await session.send("Network.clearBrowserCache");
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("Ühendus puudub");
  await expect(page.locator(".offline-page")).toHaveCSS("text-align", "center");
  await site.start();
  await page.getByRole("button", { name: "Proovi uuesti" }).click();
  await expect(page.locator("body")).toHaveAttribute("data-page", "signin");
});

test("pushes follow a guest into an account, and end on signing out", async ({ page, context }) => {
  await pretendPushService(context);
  const serverSendsTo = async () =>
    (await (await page.request.get("/api/v1/push")).json()).endpoint;
  const browserHas = () => page.evaluate(() => localStorage.getItem("test-endpoint"));
  const turnOn = page.getByRole("button", { name: "Turn on notifications" });

  await page.goto("/inbox");
  await turnOn.click();
  await expect(page.locator("#push-on")).toBeVisible();
  await page.getByRole("button", { name: "Turn off" }).press("Enter");
  await expect(turnOn).toBeVisible();
  expect([await serverSendsTo(), await browserHas()]).toEqual([undefined, null]);
  await turnOn.press("Enter");
  await expect(page.locator("#push-on")).toBeVisible();

  await register(page, "TestMember");
  expect(await serverSendsTo()).toBeUndefined();
  await page.goto("/account");
  await expect(page.locator("#push-on")).toBeVisible();
  expect(await serverSendsTo()).toBe(await browserHas());
  await expectFits(page);

  // As if the site were restored from a backup that is older than the subscription and the key.
  const beforeRestore = await browserHas();
  await page.request.delete("/api/v1/push");
  await page.evaluate(() => {
    const told = JSON.parse(localStorage.getItem("push") ?? "");
    localStorage.setItem("push", JSON.stringify({ ...told, day: "earlier", publicKey: "lost" }));
  });
  await page.reload();
  await expect(page.locator("#push-on")).toBeVisible();
  expect(await serverSendsTo()).not.toBe(beforeRestore);

  await page.locator("#sign-out").click();
  await expect(page.locator("html")).toHaveAttribute("data-session", "false");
  await expect.poll(browserHas).toBeNull();

  await page.evaluate(() => localStorage.setItem("test-permission", "denied"));
  await page.goto("/inbox");
  await expect(page.locator("#push-advice")).toContainText("are blocked");
  await expect(turnOn).toBeHidden();

  // The card looks again whenever the page comes back into view.
  await page.evaluate(() => {
    Reflect.deleteProperty(window, "PushManager");
    Object.defineProperty(navigator, "userAgent", { value: "iPhone" });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect(page.locator("#push-advice")).toContainText("Add to Home Screen");
  await page.evaluate(() => {
    Object.defineProperty(window, "isSecureContext", { value: false });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect(page.locator("#push-advice")).toContainText("https");
});
