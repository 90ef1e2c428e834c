// The library's search form. After a reload or Back it shows what was typed but not yet searched
// for, or else the search whose results are on the page. A browser would show the next search.

import { replaceEntry } from "../site/address.ts";
import { find, findAll } from "../site/dom.ts";

/** Kept as the state of the page's entry in the history. */
interface Draft {
  values: Record<string, string>;
  unfolded: boolean;
}

export function wireSearchForm(form: HTMLFormElement): void {
  const fields = findAll<HTMLInputElement | HTMLSelectElement>("[name]", form);
  const more = find<HTMLDetailsElement>("details", form);
  const keepDraft = () => {
    const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    const draft: Draft = { values, unfolded: more.open };
    replaceEntry(draft);
  };
  const showDraft = () => {
    const draft: Draft | null = history.state;
    if (draft) {
      more.open ||= draft.unfolded;
      for (const field of fields) {
        field.value = draft.values[field.name] ?? "";
      }
    }
  };

  showDraft();
  form.addEventListener("input", keepDraft);
  form.addEventListener("submit", () => replaceEntry(null));
  find("#clear-search").addEventListener("click", () => replaceEntry(null));
  // Back may return to a page that the browser has kept whole, with the next search typed in.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) {
      form.reset();
      showDraft();
    }
  });
  form.addEventListener("formdata", ({ formData }) => dropEmptyFields(formData));
}

/** Leaving out the empty fields keeps the address fit to share. */
function dropEmptyFields(fields: FormData): void {
  for (const [name, value] of [...fields]) {
    if (value === "") {
      fields.delete(name);
    }
  }
}
