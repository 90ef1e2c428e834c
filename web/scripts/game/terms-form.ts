// What the forms that start a game and that offer one have in common.

import type { TimeControl } from "#api";
import { find, findAll } from "../site/dom.ts";

/** Shows each group of fields whose `data-shown` name is true in `shown`, and hides the rest. */
export function showGroups(form: HTMLFormElement, shown: Record<string, boolean>): void {
  for (const group of findAll<HTMLFieldSetElement>("fieldset[data-shown]", form)) {
    group.hidden = !shown[group.dataset.shown ?? ""];
    // A disabled group is left out of validation, which could not point at a hidden field.
    group.disabled = group.hidden;
  }
}

/** Reads the fields of the "clock-fields" template. */
export function readClockFields(form: HTMLFormElement): TimeControl {
  const read = (name: string) => Number(find<HTMLInputElement>(`[name="${name}"]`, form).value);
  return {
    initial: Math.round(read("minutes") * 60),
    increment: read("increment"),
    moveLimit: read("moveLimit"),
  };
}
