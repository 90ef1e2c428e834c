// The library's search form. After a reload or Back it shows what was typed but not yet searched
// for, or else the search whose results are on the page. A browser would show the next search.

import { replaceEntry } from "../site/address.ts";
import { find, findAll } from "../site/dom.ts";

type Field = HTMLInputElement | HTMLSelectElement;

/** Kept as the state of the page's entry in the history. */
interface Draft {
  values: Record<string, string>;
  unfolded: boolean;
}

export function wireSearchForm(form: HTMLFormElement): void {
  const fields = findAll<Field>("[name]", form);
  const more = find<HTMLDetailsElement>("details", form);
  const keepDraft = () => {
    const values = Object.fromEntries(fields.map((field) => [field.name, typedInto(field)]));
    const draft: Draft = { values, unfolded: more.open };
    replaceEntry(draft);
  };
  const showDraft = () => {
    const draft: Draft | null = history.state;
    if (draft) {
      more.open ||= draft.unfolded;
      for (const field of fields) {
        typeInto(field, draft.values[field.name] ?? "");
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

function isCheckbox(field: Field): field is HTMLInputElement & { type: "checkbox" } {
  return field.type === "checkbox";
}

function typedInto(field: Field): string {
  return isCheckbox(field) && !field.checked ? "" : field.value;
}

function typeInto(field: Field, value: string): void {
  if (isCheckbox(field)) {
    field.checked = value !== "";
  } else {
    field.value = value;
  }
}

/** Leaving out the empty fields keeps the address fit to share. */
function dropEmptyFields(fields: FormData): void {
  for (const [name, value] of [...fields]) {
    if (value === "") {
      fields.delete(name);
    }
  }
}
