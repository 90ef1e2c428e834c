// The players' chat.

import type { Chat } from "#api";
import { toast, toastError } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { sideName } from "../site/board-words.ts";
import { find, html, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { LiveGame } from "./live-game.ts";

export class ChatPanel {
  readonly #game: LiveGame;
  readonly #panel = find("#chat");
  readonly #log = find("#chat-log");
  readonly #mute = find<HTMLInputElement>("#mute");
  readonly #lines = new Map<number, HTMLElement>();

  constructor(game: LiveGame) {
    this.#game = game;
    const field = find<HTMLInputElement>("form input", this.#panel);
    find("form", this.#panel).addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = field.value.trim();
      field.value = "";
      if (text !== "" && !(await this.#say(text))) {
        field.value ||= text;
      }
    });
    this.#mute.addEventListener("change", async () => {
      const muted = this.#mute.checked;
      const reply = post("/games/{id}/mute", { path: game.path, body: { muted } });
      if (!(await this.#showReply(reply))) {
        this.#mute.checked = !muted;
      }
    });
  }

  draw(): void {
    this.#panel.hidden = !this.#game.can("chat") || this.#game.state.status === "waiting";
  }

  /** Lines that are already there stay, so that a screen reader speaks only the new ones. */
  show({ muted, closed = false, off, messages }: Chat): void {
    this.#mute.checked = muted;
    find("form", this.#panel).hidden = closed || off !== undefined;
    find("#chat-closed").hidden = !closed;
    find("#chat-off").hidden = closed || off === undefined;
    setText(find("#chat-off"), off ? t(`classes.chat.${off}.chat-off`) : "");
    for (const [id, line] of this.#lines) {
      if (!messages.some((message) => message.id === id)) {
        line.remove();
        this.#lines.delete(id);
      }
    }
    const added = messages.filter(({ id }) => !this.#lines.has(id));
    for (const { id, side, text } of added) {
      const speaker = html("span", { class: `side-dot ${side}`, role: "img" });
      speaker.setAttribute("aria-label", sideName(side));
      const line = html("p", {}, speaker, html("bdi", {}, text));
      this.#lines.set(id, line);
      const later = messages.find((each) => each.id > id && this.#lines.has(each.id));
      this.#log.insertBefore(line, (later && this.#lines.get(later.id)) ?? null);
    }
    this.#log.scrollTop = this.#log.scrollHeight;

    // On a phone the chat lies below the fold.
    const [only] = added.length === 1 ? added : [];
    const outOfSight = this.#log.getBoundingClientRect().top > innerHeight;
    if (only && only.side !== this.#game.side && outOfSight) {
      toast(`${this.#game.players[only.side]?.name}: ${only.text}`);
    }
  }

  #say(text: string): Promise<boolean> {
    return this.#showReply(post("/games/{id}/chat", { path: this.#game.path, body: { text } }));
  }

  async #showReply(reply: Promise<Chat>): Promise<boolean> {
    try {
      this.show(await reply);
      return true;
    } catch (error) {
      toastError(error);
      return false;
    }
  }
}
