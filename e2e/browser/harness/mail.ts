// A mail server on loopback that speaks just enough SMTP to keep the links that the site sends.

import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import type { Site } from "./site.ts";

export class Mailbox {
  readonly #bodies: string[] = [];
  readonly #server = createServer((socket) => this.#converse(socket));

  /** Restarts the site so that its mail comes here. */
  async serve(site: Site): Promise<void> {
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    const { port } = this.#server.address() as AddressInfo;
    await site.kill();
    await site.start("--smtp", `smtp://127.0.0.1:${port}`, "--public-url", site.url);
  }

  /** Waits for the next message, and returns its link to a path. */
  async nextLink(path: string): Promise<string> {
    await expect.poll(() => this.#bodies.length).toBeGreaterThan(0);
    const link = this.#bodies
      .shift()
      ?.split("\n")
      .find((line) => line.includes(path));
    expect(link).toMatch(/^http:/);
    return link ?? "";
  }

  #converse(socket: Socket): void {
    let message: string[] | undefined;
    const answer = (code: number) => socket.write(`${code} ok\r\n`);
    answer(220);
    const lines = createInterface({ input: socket, crlfDelay: Number.POSITIVE_INFINITY });
    lines.on("error", () => socket.destroy());
    lines.on("line", (line) => {
      if (message && line === ".") {
        this.#bodies.push(readBody(message));
        message = undefined;
        answer(250);
      } else if (message) {
        message.push(line);
      } else if (line === "DATA") {
        message = [];
        answer(354);
      } else {
        answer(line === "QUIT" ? 221 : 250);
      }
    });
  }
}

/** Undoes as much of quoted-printable as a link needs. */
function readBody(lines: string[]): string {
  const body = lines.slice(lines.indexOf("") + 1).join("\n");
  return body.replaceAll("=\n", "").replaceAll("=3D", "=");
}
