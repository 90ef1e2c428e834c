// A visitor registers and plays a short game, in each of the engines that are not Chromium's.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { APIRequestContext } from "@playwright/test";
import { locatePoint } from "../browser/harness/board.ts";
import { shortGame } from "../browser/harness/game.ts";
import { expect, test } from "../browser/harness/test.ts";
import { type Browser, Program } from "./browser.ts";
import { startFirefox } from "./firefox.ts";
import { startWebKit } from "./webkit.ts";

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKitGTK: startWebKit })) {
  test(`a short game in ${name}`, async ({ site, request }, testInfo) => {
    const home = join(site.folder, "home");
    mkdirSync(home);
    const program = new Program(home);
    let browser: Browser | undefined;
    try {
      browser = await start(program, home);
      await register(browser, site.url);
      await playFriend(browser, site.url, request);
      await expectDrawn(browser);
    } finally {
      // The browser may be past taking a picture, which must not hide the first failure.
      const picture = await browser?.screenshot().catch(() => undefined);
      await program.stop();
      writeFileSync(testInfo.outputPath("end.png"), picture ?? "");
      writeFileSync(testInfo.outputPath("output.txt"), program.output.join("\n"));
    }
  });
}

async function register(browser: Browser, site: string): Promise<void> {
  await browser.open(`${site}/signin?register`);
  await browser.type("[name=name]", "visitor");
  await browser.type("[name=password]", "across the river");
  await browser.click("#credentials button.primary:enabled");
  await browser.waitFor('.account-link[href="/account"]');
}

/** The browser starts a game as Red, and mates a friend who plays through the API. */
async function playFriend(browser: Browser, site: string, friend: APIRequestContext) {
  const post = async (path: string, data = {}) =>
    (await friend.post(`/api/v1${path}`, { data, failOnStatusCode: true })).json();
  await browser.open(`${site}/new?opponent=friend&side=red`);
  await browser.click("#new-game button.primary:enabled");
  await browser.waitFor("#invite:not([hidden])");
  await browser.evaluate(noteErrors);
  const id = await browser.evaluate(() => location.pathname.split("/").pop());
  await post("/guests");
  await post(`/games/${id}/join`);
  await browser.waitFor("#game[data-status=playing]");

  for (const [ply, move] of shortGame.entries()) {
    if (ply % 2 === 0) {
      await browser.clickAt(await browser.evaluate(locatePoint, "#board", move.slice(0, 2)));
      await browser.clickAt(await browser.evaluate(locatePoint, "#board", move.slice(2)));
    } else {
      await post(`/games/${id}/moves`, { ply, move });
    }
    await browser.waitFor(`#game[data-ply="${ply + 1}"]`);
  }
}

function noteErrors(): void {
  const { dataset } = document.body;
  const note = (error: string) => {
    dataset.errors += `${error}\n`;
  };
  dataset.errors = "";
  addEventListener("error", (event) => note(event.message));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.blockedURI));
}

/** A browser ignores a style that it does not know, and reports nothing. */
async function expectDrawn(browser: Browser): Promise<void> {
  const look = await browser.evaluate(() => {
    const find = (selector: string) => document.querySelector(selector) as HTMLElement;
    return {
      status: find("#status").textContent,
      paper: getComputedStyle(document.documentElement).backgroundColor,
      menuIsInHeader: find("#menu").offsetHeight <= find(".site-header").offsetHeight,
      isToldOld: !find("#old-browser").hidden,
      errors: document.body.dataset.errors,
    };
  });
  expect(look).toEqual({
    status: expect.stringContaining("checkmate"),
    paper: "rgb(245, 238, 224)",
    menuIsInHeader: true,
    isToldOld: false,
    errors: "",
  });
}
