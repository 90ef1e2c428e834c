import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { program } from "./build.ts";

/** A real `chuhe serve` on a free port of the loopback address, with a database of its own. */
export class Site {
  url = "";
  readonly folder = mkdtempSync(join(tmpdir(), "chuhe-e2e-"));
  readonly database = join(this.folder, "chuhe.db");
  #process: ChildProcess | undefined;

  /** Starts the server, on the same port as before if it has run already. */
  async start(...flags: string[]): Promise<void> {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const server = spawn(program, ["serve", "--listen", address, "--db", this.database, ...flags]);
    this.#process = server;
    let log = "";
    server.stderr.on("data", (chunk) => {
      log += chunk;
    });
    this.url = await new Promise((resolve, reject) => {
      createInterface(server.stdout).on("line", (line) => {
        const url = line.match(/http:\/\/[^\s/]+/);
        if (url) {
          resolve(url[0]);
        }
      });
      server.once("close", () => reject(new Error(`the server did not start:\n${log}`)));
    });
  }

  /** Ends the server as a power cut would. */
  async kill(): Promise<void> {
    if (this.#process?.kill("SIGKILL")) {
      await once(this.#process, "exit");
    }
    this.#process = undefined;
  }

  /** Runs a command such as `import` on this site's database, and returns its output. */
  run(...words: string[]): string {
    return execFileSync(program, [...words, "--db", this.database], { encoding: "utf8" });
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
