// A list that the server gives a page at a time, with a button that shows more.

import { onPress } from "./busy.ts";

export interface Page<Item, Cursor> {
  items: Item[];
  /** Absent on the last page. */
  next?: Cursor;
}

export interface PagedListOptions<Item, Cursor> {
  more: HTMLElement;
  fetchPage(cursor?: Cursor): Promise<Page<Item, Cursor>>;
  /** Shows all the items so far. */
  draw(items: Item[]): void;
}

export class PagedList<Item, Cursor> {
  readonly #options: PagedListOptions<Item, Cursor>;
  #pages: Page<Item, Cursor>[] = [];
  /** Grows with each load, so that one that has been overtaken is dropped. */
  #loads = 0;

  constructor(options: PagedListOptions<Item, Cursor>) {
    this.#options = options;
    onPress(options.more, () => this.#load(this.#pages, this.#pages.length + 1));
  }

  /** Shows the first page alone. */
  restart(): Promise<void> {
    return this.#load([], 1);
  }

  /** Fetches again as many pages as are shown, so that the reader keeps their place. */
  refresh(): Promise<void> {
    return this.#load([], Math.max(this.#pages.length, 1));
  }

  async #load(kept: Page<Item, Cursor>[], count: number): Promise<void> {
    const load = ++this.#loads;
    const pages = [...kept];
    let next = pages.at(-1)?.next;
    do {
      const page = await this.#options.fetchPage(next);
      pages.push(page);
      next = page.next;
    } while (next !== undefined && pages.length < count);
    if (load === this.#loads) {
      this.#pages = pages;
      this.#options.more.hidden = next === undefined;
      this.#options.draw(pages.flatMap(({ items }) => items));
    }
  }
}
