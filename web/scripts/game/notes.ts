// A player's private notes. Until the server has them they are also a draft in the browser, so a
// lost connection or a closed tab loses nothing. The server merges the edits of several tabs.

import { errorText } from "../site/announce.ts";
import { ApiError, get, put } from "../site/api.ts";
import { coalesce } from "../site/coalesce.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { forget, readStored, store, storedKeys } from "../site/storage.ts";
import type { LiveGame } from "./live-game.ts";

const pauseMilliseconds = 800;
const retryMilliseconds = 10_000;

interface Draft {
  text: string;
  /** The text that it was edited from. */
  base: string;
}

export class Notes {
  readonly #game: LiveGame;
  readonly #card = find<HTMLDetailsElement>("#notes");
  readonly #field = find<HTMLTextAreaElement>("#notes textarea");
  /** Each tab has its own, or one would overwrite another's draft. */
  readonly #draftKey: string;
  /** The keys of drafts that earlier pages did not get to save. */
  readonly #leftOver: string[];
  #base = "";
  #drafted = false;
  #timer: number | undefined;

  readonly #sync = coalesce(async () => {
    clearTimeout(this.#timer);
    try {
      do {
        await this.#exchange();
      } while (this.#takeLeftOver());
    } catch (error) {
      this.#failed(error);
    }
  });

  constructor(game: LiveGame) {
    this.#game = game;
    const prefix = `notes:${game.terms.id}:${game.players.you}:`;
    this.#draftKey = prefix + Math.random();
    this.#leftOver = storedKeys(prefix);
    this.#field.addEventListener("input", () => {
      this.#keepDraft();
      this.#say(t("planning.notes.saving"));
      this.#syncAfter(pauseMilliseconds);
    });
    this.#field.addEventListener("focus", this.#sync);
    this.#field.addEventListener("change", this.#sync);
    const syncIfOpen = () => (this.#card.open || this.#edited) && this.#sync();
    this.#card.addEventListener("toggle", syncIfOpen);
    document.addEventListener("visibilitychange", syncIfOpen);
    addEventListener("online", syncIfOpen);
    this.#card.hidden = false;
    this.#takeLeftOver();
    this.#sync();
  }

  get #edited(): boolean {
    return this.#field.value !== this.#base;
  }

  /** Sends any edit, and takes on what the server then has. */
  async #exchange(): Promise<void> {
    const { path } = this.#game;
    const body: Draft = { text: this.#field.value, base: this.#base };
    const { text } = this.#edited
      ? await put("/games/{id}/notes", { path, body })
      : await get("/games/{id}/notes", { path });
    if (this.#field.value !== body.text) {
      // More was typed meanwhile. Its own turn comes, and merges again.
      this.#base = body.text;
      this.#keepDraft();
      return;
    }
    this.#show({ text, base: text });
    forget(this.#draftKey);
    if (this.#drafted) {
      this.#drafted = false;
      this.#say(text === body.text ? t("planning.notes.saved") : t("planning.notes.merged"));
    }
  }

  /** Puts the next left-over draft in the field, if that holds no edit of its own. */
  #takeLeftOver(): boolean {
    const key = this.#edited ? undefined : this.#leftOver.shift();
    const stored = key && readStored(key);
    if (stored) {
      this.#show(JSON.parse(stored));
      this.#keepDraft();
      forget(key);
    }
    return key !== undefined;
  }

  #show({ text, base }: Draft): void {
    const field = this.#field;
    if (field.value !== text) {
      const { selectionStart, selectionEnd } = field;
      this.#card.open ||= field.value === "";
      field.value = text;
      if (field === document.activeElement) {
        field.setSelectionRange(selectionStart, selectionEnd);
      }
    }
    this.#base = base;
  }

  #keepDraft(): void {
    const draft: Draft = { text: this.#field.value, base: this.#base };
    store(this.#draftKey, JSON.stringify(draft));
    this.#drafted = true;
  }

  #failed(error: unknown): void {
    if (!this.#edited) {
      return;
    }
    const status = error instanceof ApiError ? error.problem.status : 0;
    const passing = status === 0 || status === 429 || status >= 500;
    this.#say(passing ? t("planning.notes.unsent") : errorText(error), true);
    if (passing) {
      this.#syncAfter(retryMilliseconds);
    }
  }

  #syncAfter(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#sync, milliseconds);
  }

  #say(text: string, failed = false): void {
    const status = find("[role=status]", this.#card);
    setText(status, text);
    status.classList.toggle("failed", failed);
  }
}
