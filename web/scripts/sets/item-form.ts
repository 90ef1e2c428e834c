// The composer's words, and the saving of its item.

import type { CoachItem, CoachItemContent } from "#api";
import { fieldsOf, onSubmit } from "../club/form.ts";
import { post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { Kind, MoveEntry } from "./move-entry.ts";
import { addItem, replaceItem } from "./saving.ts";
import { keepUnsaved, readUnsaved } from "./unsaved.ts";

const usualMoves: Partial<Record<Kind, number>> = { win: 40, hold: 15 };

export class ItemForm {
  readonly #form = find<HTMLFormElement>("#item");
  readonly #entry: MoveEntry;
  readonly #draft: CoachItemContent;
  /** The item as it was opened or saved, to tell whether leaving would lose anything. */
  #kept = "";
  /** The version of the stored item that the work began from. */
  readonly #version: number;

  /** `stored` is the item that is edited, unless it is a new one. */
  constructor(entry: MoveEntry, draft: CoachItemContent, stored: CoachItem | null) {
    this.#entry = entry;
    this.#draft = draft;
    const unsaved = readUnsaved();
    this.#version = unsaved.version ?? stored?.version ?? 0;
    for (const name of ["title", "task", "explanation", "moves"] as const) {
      this.#field(name).value = String(draft[name] ?? "");
    }
    for (const choice of findAll<HTMLInputElement>("[name=kind]")) {
      choice.checked = choice.value === draft.kind;
      choice.addEventListener("change", () => this.#setKind(choice.value as Kind));
    }
    this.#setKind(draft.kind);
    if (!stored) {
      this.#field("set").addEventListener("change", () => this.#offerNewSet());
      this.#offerNewSet();
    }
    onSubmit(this.#form, () => this.#save(stored));

    this.#kept = unsaved.content ? "" : JSON.stringify(this.#content());
    entry.onChange = () => this.#keepWork();
    find("#composing").addEventListener("input", () => this.#keepWork());
    addEventListener("beforeunload", (event) => {
      if (this.#isChanged()) {
        event.preventDefault();
      }
    });
  }

  #isChanged(): boolean {
    return JSON.stringify(this.#content()) !== this.#kept;
  }

  #keepWork(): void {
    if (this.#isChanged()) {
      keepUnsaved({ content: this.#content(), version: this.#version });
    } else if (readUnsaved().content) {
      keepUnsaved({ content: undefined, version: undefined });
    }
  }

  #field(name: string): HTMLInputElement {
    return find<HTMLInputElement>(`[name=${name}]`, this.#form);
  }

  #setKind(kind: Kind): void {
    for (const part of findAll("[data-kinds]")) {
      part.hidden = !part.dataset.kinds?.split(" ").includes(kind);
    }
    const moves = this.#field("moves");
    moves.placeholder = String(usualMoves[kind] ?? "");
    moves.disabled = !usualMoves[kind];
    const movesLabel = kind === "hold" ? "sets.compose.hold-for" : "sets.compose.win-within";
    setText(find("#moves-label"), t(movesLabel));
    setText(find("#task-label"), kind === "read" ? t("sets.compose.text") : t("sets.compose.task"));
    this.#entry.setKind(kind);
  }

  #offerNewSet(): void {
    const isNew = this.#field("set").value === "";
    find("#new-set").hidden = !isNew;
    this.#field("set-title").required = isNew;
  }

  #content(): CoachItemContent {
    const { title, task, explanation, moves } = fieldsOf(this.#form);
    const limit = moves ? Number(moves) : undefined;
    return {
      ...this.#entry.moves,
      rules: this.#draft.rules,
      title,
      task,
      explanation,
      moves: limit,
    };
  }

  async #save(stored: CoachItem | null): Promise<void> {
    const content = this.#content();
    if (content.kind === "find" && content.lines?.length === 0) {
      throw new Error(t("sets.problem.no-answer"));
    }
    const set = stored ? (find("#editor").dataset.set ?? "") : await this.#chosenSet();
    const item = stored
      ? await replaceItem({ set, item: stored.id }, content, this.#version)
      : await addItem(set, content);
    this.#kept = JSON.stringify(content);
    await leaveFor(`/sets/${set}/edit#${item}`, "replace");
  }

  /** A new set joins the choices, so that a second try does not make another. */
  async #chosenSet(): Promise<string> {
    const choice = this.#field("set");
    if (choice.value === "") {
      const body = { title: this.#field("set-title").value };
      const { id, title } = await post("/coach/sets", { body });
      choice.prepend(new Option(title, id));
      choice.value = id;
      this.#offerNewSet();
    }
    return choice.value;
  }
}
