import { password, playRated, register } from "../../browser/harness/club.ts";
import { expect, phone, test } from "../../browser/harness/test.ts";
import { picture } from "./picture.ts";

test("an organiser hosts two members", async ({ page, site, newVisitor }) => {
  const issued = site.run("admin", "create", "organiser").trim();
  await page.goto("/signin");
  await page.getByLabel("Name", { exact: true }).fill("organiser");
  await page.getByLabel("Password", { exact: true }).fill(issued);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL((url) => url.pathname !== "/signin");

  const red = await newVisitor(phone);
  await red.goto("/signin");
  await red.getByRole("link", { name: "Register" }).click();
  await red.getByLabel("Name", { exact: true }).fill("red");
  await red.getByLabel("Password", { exact: true }).fill(password);
  await red.getByRole("button", { name: "Register" }).click();
  await red.waitForURL((url) => url.pathname !== "/signin");
  const black = await newVisitor(phone);
  await register(black, "black");
  const game = await playRated(red, black, black);

  await red.goto("/lobby");
  await red.getByRole("button", { name: "10+5" }).tap();
  await black.goto("/lobby");
  await page.mouse.move(0, 0);
  await page.goto("/lobby");
  await expect(page.locator("#open-seeks li")).toHaveCount(1);
  await picture("lobby", page.locator("#lobby"));
  await black.getByRole("button", { name: "10+5" }).tap();
  await red.waitForURL(/\/game\//);

  await page.goto("/admin");
  await expect(page.locator("#members li")).toHaveCount(3);
  await page.getByLabel("The game’s link or ID").fill(game);
  await page.locator("#correction").getByLabel("Draw").check();
  await picture("run-the-club", page.locator(".columns"));
  await page.getByRole("button", { name: "Set the result" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Set the result" }).click();
  await expect(page.locator("#log")).toContainText("Result set");
});
