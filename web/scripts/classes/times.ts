// Homework's dates, which the server keeps as moments and people think of as days.

import type { HomeworkDates } from "#api";
import { find, findAll, setText } from "../site/dom.ts";
import { language } from "../site/i18n.ts";

/** Puts each template "class-time" into the reader's time zone. */
export function showLocalTimes(): void {
  for (const time of findAll("time[data-at]")) {
    const moment = new Date(Number(time.dataset.at));
    setText(time, moment.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }));
  }
}

/** Returns the local day of a moment, as a date field holds it. */
function dayOf(moment: Date): string {
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 10);
}

/** The template "homework-date-fields". */
export class DateFields {
  readonly #start: HTMLInputElement;
  readonly #due: HTMLInputElement;
  readonly #before: HomeworkDates | undefined;

  /** New homework starts today, and is due in a week. */
  constructor(form: HTMLFormElement, before?: HomeworkDates) {
    this.#start = find('[name="start"]', form);
    this.#due = find('[name="due"]', form);
    this.#before = before;
    const nextWeek = new Date();
    nextWeek.setDate(nextWeek.getDate() + 7);
    this.#start.defaultValue = dayOf(new Date(before?.start ?? Date.now()));
    this.#due.defaultValue = dayOf(new Date(before?.due ?? nextWeek));
  }

  /** A day begins and ends by the coach's clock. One that is unchanged keeps its moment. */
  read(): HomeworkDates {
    const keepsDue = this.#due.value === this.#due.defaultValue;
    const endOfDay = new Date(`${this.#due.value}T23:59:59`).toISOString();
    const due = this.#before && keepsDue ? this.#before.due : endOfDay;
    if (this.#start.value === this.#start.defaultValue) {
      return { due };
    }
    return { start: new Date(`${this.#start.value}T00:00:00`).toISOString(), due };
  }
}
