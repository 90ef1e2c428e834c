// Starts Firefox and speaks Marionette, its own form of WebDriver. Debian has no geckodriver.

import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { Browser, type Command, type Program } from "./browser.ts";

const commands: Record<Command, string> = {
  navigate: "WebDriver:Navigate",
  execute: "WebDriver:ExecuteScript",
  actions: "WebDriver:PerformActions",
  screenshot: "WebDriver:TakeScreenshot",
};

const preferences = {
  // Firefox then chooses a port, and writes it into the profile.
  "marionette.port": 0,
  // These keep it off the network.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
};

export async function startFirefox(program: Program, profile: string): Promise<Browser> {
  const lines = Object.entries(preferences).map(([key, value]) => `user_pref("${key}", ${value});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const name = process.env.FIREFOX || "firefox-esr";
  await program.start(name, "--headless", "--marionette", "--no-remote", "--profile", profile);

  const portFile = join(profile, "MarionetteActivePort");
  const port = () => (existsSync(portFile) ? Number(readFileSync(portFile, "utf8")) : 0);
  await expect.poll(port, { message: "Firefox listens", timeout: 90_000 }).toBeGreaterThan(0);
  const socket = connect(port(), "127.0.0.1");
  await once(socket, "connect");
  const replies = messagesFrom(socket);
  await replies.next(); // The greeting.

  let serial = 0;
  const call = async (command: string, parameters: object = {}) => {
    const message = JSON.stringify([0, ++serial, command, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = (await replies.next()).value;
    if (error) {
      throw new Error(`${command}: ${error.error}: ${error.message}`);
    }
    return result?.value;
  };
  await call("WebDriver:NewSession");
  return new Browser((command, parameters) => call(commands[command], parameters));
}

/** Each message is its length in bytes, a colon, and JSON. */
async function* messagesFrom(socket: Socket) {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    const start = unread.indexOf(":") + 1;
    const end = start + Number(unread.subarray(0, start - 1));
    // Only one command is sent at a time, so nothing follows its reply.
    if (start > 0 && unread.length >= end) {
      yield JSON.parse(unread.subarray(start, end).toString());
      unread = unread.subarray(end);
    }
  }
  throw new Error("Firefox closed the connection");
}
