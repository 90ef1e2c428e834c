import { expect, test } from "./harness/clock.ts";
import { pairRated, password, register } from "./harness/club.ts";
import { Mailbox } from "./harness/mail.ts";
import { expectAccessible, expectFits } from "./harness/page-checks.ts";
import { phone } from "./harness/test.ts";

test("a member confirms an address, leaves the digests and resets their password", async ({
  page,
  site,
  newVisitor,
  passHours,
}) => {
  const mailbox = new Mailbox();
  await mailbox.serve(site);
  await register(page, "TestHorse");
  await page.goto("/account");
  await page.getByRole("button", { name: "Add an address" }).click();
  await page.getByLabel("Email address").fill("horse@example.org");
  await page.getByLabel("Your password on this site").fill(password);
  await page.getByRole("button", { name: "Send me a link" }).dblclick();
  await expect(page.locator("#email")).toContainText("Not confirmed yet");

  const reader = await newVisitor(phone);
  await reader.goto(await mailbox.nextLink("/email/confirm"));
  await expect(
    reader.getByText("Use horse@example.org for the account “TestHorse”?"),
  ).toBeVisible();
  await reader.getByRole("button", { name: "Confirm" }).tap();
  await expect(reader.getByText("Your address is confirmed.")).toBeVisible();
  await reader.reload();
  await expect(reader.getByText("This link no longer works.")).toBeVisible();

  const rival = await newVisitor();
  await register(rival, "TestRival");
  await pairRated(page, rival);
  await passHours(2);
  await reader.goto(await mailbox.nextLink("/email/unsubscribe"));
  await reader.getByRole("button", { name: "Unsubscribe" }).tap();
  await expect(reader.getByText("“TestHorse” is unsubscribed.")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("When I am away")).toBeChecked({ checked: false });
  await expect(page.locator("#change-password")).toContainText("horse@example.org");
  await expectFits(page);

  await reader.goto("/signin");
  await reader.getByRole("link", { name: "Forgotten your password?" }).tap();
  await reader.getByLabel("Your name or email address").fill("horse@example.org");
  await reader.getByRole("button", { name: "Send me a link" }).tap();
  await reader.goto(await mailbox.nextLink("/email/reset"));
  await reader.getByLabel("New password").fill("back over the river");
  await expectAccessible(reader);
  await reader.getByRole("button", { name: "Save and sign in" }).tap();
  await reader.waitForURL("/");
  expect(await (await reader.request.get("/api/v1/me")).json()).toMatchObject({
    name: "TestHorse",
  });
  expect((await page.request.get("/api/v1/me")).status()).toBe(401);
});
