// Starts WebKitGTK, which shares Safari's engine, through its WebDriver server.

import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import { Browser, type Command, type Program } from "./browser.ts";

const routes: Record<Command, string> = {
  navigate: "url",
  execute: "execute/sync",
  actions: "actions",
  screenshot: "screenshot",
};

export async function startWebKit(program: Program): Promise<Browser> {
  const port = await freePort();
  // It has no headless mode, so it gets a screen that nobody sees.
  await program.start("xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`);

  const call = async (route: string, parameters?: object) => {
    const request = parameters && { method: "POST", body: JSON.stringify(parameters) };
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, request);
    const { value } = await response.json();
    if (!response.ok) {
      throw new Error(`${route}: ${value.error}: ${value.message}`);
    }
    return value;
  };
  await expect(() => call("status")).toPass({ timeout: 60_000 });

  const args = ["--automation", "--geometry=1200x900"];
  const alwaysMatch = { "webkitgtk:browserOptions": { args }, proxy: { proxyType: "direct" } };
  const { sessionId } = await call("session", { capabilities: { alwaysMatch } });
  return new Browser((command, parameters) =>
    call(`session/${sessionId}/${routes[command]}`, parameters),
  );
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
