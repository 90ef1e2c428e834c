// Keeps a tree saved on the server, one request at a time.

import type { AnalysisEntry, Tree } from "#api";
import { errorText, toast } from "../site/announce.ts";
import { ApiError, ensureSession, post, put } from "../site/api.ts";
import { t } from "../site/i18n.ts";
import type { MoveTree } from "./tree.ts";

export const typingPauseMilliseconds = 400;
const retryMilliseconds = 3000;

/** The problems after which the work is saved under a new address instead. */
const copyCauses = ["stale-version", "not-owner", "not-found"];

const unsaved = new Set<Saver>();

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) {
    event.preventDefault();
  }
});

// A phone may close a hidden page without asking, so the pause after typing ends here.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    for (const saver of unsaved) {
      void saver.saveNow();
    }
  }
});

export class Saver {
  entry: AnalysisEntry | undefined;
  /** Why the last attempt failed, if it did. */
  failure: string | undefined;
  readonly #tree: MoveTree;
  readonly #onChange: () => void;
  #edited = false;
  #fromFile = false;
  #unanswered: Tree | undefined;
  #running: Promise<void> | undefined;
  #timer: number | undefined;

  constructor(tree: MoveTree, entry: AnalysisEntry | undefined, onChange: () => void) {
    this.#tree = tree;
    this.entry = entry;
    this.#onChange = onChange;
  }

  get state(): "new" | "shared" | "saving" | "saved" | "failed" {
    if (unsaved.has(this)) {
      return this.failure ? "failed" : "saving";
    }
    if (!this.entry) {
      return "new";
    }
    return this.entry.mine ? "saved" : "shared";
  }

  save(afterPause = false): void {
    this.#edited = true;
    unsaved.add(this);
    this.#schedule(afterPause ? typingPauseMilliseconds : 0);
    this.#onChange();
  }

  /** Saves a game that has just been opened, unless it is saved already and has not been changed. */
  saveOpened(): void {
    this.#fromFile = true;
    this.save();
  }

  /** Saves now whatever is not saved, and returns the entry unless that fails. */
  async saveNow(): Promise<AnalysisEntry | undefined> {
    if (!this.entry) {
      this.save();
    }
    await this.#run();
    return this.failure ? undefined : this.entry;
  }

  #schedule(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#run(), delay);
  }

  #run(): Promise<void> {
    this.#running ??= this.#saveUntilCurrent().finally(() => {
      this.#running = undefined;
      this.#onChange();
    });
    return this.#running;
  }

  async #saveUntilCurrent(): Promise<void> {
    try {
      while (this.#edited || this.#unanswered) {
        await this.#saveOnce();
      }
      this.failure = undefined;
      unsaved.delete(this);
    } catch (error) {
      if (!this.failure) {
        toast(t("analysis.saving.failed", { Cause: errorText(error) }), "error");
      }
      this.failure = errorText(error);
      const status = error instanceof ApiError ? error.problem.status : 0;
      if (status === 0 || status === 429 || status >= 500) {
        this.#schedule(retryMilliseconds);
      } else {
        this.#unanswered = undefined;
        this.#edited = true;
      }
    }
  }

  /** A save that got no answer may have been stored, so it is repeated before any later one. */
  async #saveOnce(): Promise<void> {
    const reuse = this.#unanswered !== undefined || this.#fromFile;
    this.#fromFile = false;
    if (!this.#unanswered) {
      this.#edited = false;
      this.#unanswered = this.#tree.list();
    }
    this.entry = await this.#store(this.#unanswered, reuse);
    this.#unanswered = undefined;
  }

  async #store(tree: Tree, reuse: boolean): Promise<AnalysisEntry> {
    await ensureSession();
    if (this.entry?.mine) {
      const { id, version } = this.entry;
      try {
        return await put("/analyses/{id}", {
          path: { id },
          query: { reuse },
          body: { version, tree },
        });
      } catch (error) {
        if (!(error instanceof ApiError && copyCauses.includes(error.problem.code ?? ""))) {
          throw error;
        }
      }
    }
    const entry = await post("/analyses", { query: { reuse }, body: tree });
    if (this.entry) {
      toast(t(this.entry.mine ? "analysis.saving.forked" : "analysis.saving.copied"));
    }
    return entry;
  }
}
