import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface, type Interface } from "node:readline";
import { clockedProgram, program } from "./build.ts";

/** A real `chuhe serve` on a free port of the loopback address, with a database of its own. */
export class Site {
  url = "";
  readonly folder = mkdtempSync(join(tmpdir(), "chuhe-e2e-"));
  readonly database = join(this.folder, "chuhe.db");
  readonly endgames = join(this.folder, "endgames");
  #process: ChildProcess | undefined;
  #output: Interface | undefined;
  readonly #clocked: boolean;
  #aheadMilliseconds = 0;

  /** A clocked site is the same program with a clock that `advance` puts forward. */
  constructor({ clocked = false } = {}) {
    this.#clocked = clocked;
  }

  /** Starts the server for one test, and removes every trace of it afterwards. */
  async lendTo(test: (site: Site) => Promise<void>): Promise<void> {
    try {
      await this.start();
      await test(this);
    } finally {
      await this.dispose();
    }
  }

  /** Starts the server, on the same port as before if it has run already. */
  async start(...flags: string[]): Promise<void> {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const command = ["serve", "--listen", address, "--db", this.database, ...flags];
    // The standard set of endgame tables would take half a minute to build.
    const env = { ...process.env, CHUHE_ENDGAMES: this.endgames, CHUHE_ENDGAME_SET: "none" };
    const server = this.#clocked
      ? spawn(clockedProgram, [`${this.#aheadMilliseconds}ms`, this.database, ...command], { env })
      : spawn(program, command, { env });
    const output = createInterface(server.stdout);
    this.#process = server;
    this.#output = output;
    let log = "";
    server.stderr.on("data", (chunk) => {
      log += chunk;
    });
    this.url = await new Promise((resolve, reject) => {
      output.on("line", (line) => {
        const url = line.match(/http:\/\/[^\s/]+/);
        if (url) {
          resolve(url[0]);
        }
      });
      server.once("close", () => reject(new Error(`the server did not start:\n${log}`)));
    });
  }

  /** Returns the time by the server's clock, as `Date.now` would. */
  now(): number {
    return Date.now() + this.#aheadMilliseconds;
  }

  /** Puts the server's clock forward, as if it had been running all the while. */
  async advance(milliseconds: number): Promise<void> {
    if (!this.#clocked || !this.#process || !this.#output) {
      throw new Error("only a running site from harness/clock.ts has a clock to advance");
    }
    this.#process.stdin?.write(`${milliseconds}ms\n`);
    await once(this.#output, "line");
    this.#aheadMilliseconds += milliseconds;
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

  /** Restarts the server so that it builds these small endgame tables when they are first wanted. */
  async offerTables(...classes: string[]): Promise<void> {
    await this.kill();
    await this.start("--endgame-set", classes.join(","));
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
