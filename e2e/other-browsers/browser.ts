// A browser that is worked by WebDriver's commands, however they reach it.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";

export type Command = "navigate" | "execute" | "actions" | "screenshot";

/** Carries out a command, and returns its value. */
export type Send = (command: Command, parameters?: object) => Promise<unknown>;

interface Point {
  x: number;
  y: number;
}

/** A browser's program, or its driver's, with a folder that stands in for the user's home. */
export class Program {
  readonly output: string[] = [];
  readonly #home: string;
  #child: ChildProcess | undefined;

  constructor(home: string) {
    this.#home = home;
  }

  async start(name: string, ...words: string[]): Promise<void> {
    const env = { ...process.env, HOME: this.#home, LANG: "C.UTF-8", LANGUAGE: "en" };
    // In a group of its own, so that all that it starts can be ended with it.
    const child = spawn(name, words, { env, detached: true });
    await once(child, "spawn");
    this.#child = child;
    for (const stream of [child.stdout, child.stderr]) {
      createInterface(stream).on("line", (line) => this.output.push(line));
    }
  }

  async stop(): Promise<void> {
    const child = this.#child;
    if (child?.pid && child.exitCode === null && child.signalCode === null) {
      process.kill(-child.pid, "SIGTERM");
      await once(child, "exit");
    }
  }
}

export class Browser {
  readonly #send: Send;

  constructor(send: Send) {
    this.#send = send;
  }

  async open(url: string): Promise<void> {
    await this.#send("navigate", { url });
  }

  /** Runs a function in the page, where it can use nothing outside itself. */
  async evaluate<Result>(run: (...args: string[]) => Result, ...args: string[]): Promise<Result> {
    const script = `return (${run}).apply(null, arguments);`;
    return (await this.#send("execute", { script, args })) as Result;
  }

  /** Waits until the page has an element that matches. */
  async waitFor(selector: string): Promise<void> {
    const exists = (wanted: string) => document.querySelector(wanted) !== null;
    await expect(async () => {
      expect(await this.evaluate(exists, selector), selector).toBe(true);
    }).toPass({ intervals: [100], timeout: 30_000 });
  }

  async click(selector: string): Promise<void> {
    await this.waitFor(selector);
    await this.clickAt(await this.evaluate(centreOf, selector));
  }

  async clickAt({ x, y }: Point): Promise<void> {
    const actions = [
      { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    const mouse = { id: "mouse", type: "pointer", parameters: { pointerType: "mouse" }, actions };
    await this.#send("actions", { actions: [mouse] });
  }

  async type(selector: string, text: string): Promise<void> {
    await this.click(selector);
    const actions = [...text].flatMap((value) => [
      { type: "keyDown", value },
      { type: "keyUp", value },
    ]);
    await this.#send("actions", { actions: [{ id: "keyboard", type: "key", actions }] });
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(String(await this.#send("screenshot")), "base64");
  }
}

function centreOf(selector: string): Point {
  const element = document.querySelector(selector) as Element;
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
