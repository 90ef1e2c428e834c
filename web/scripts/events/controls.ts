// Runs the named buttons and forms of an event's page, which come and go with its rows.

import { type Fields, fieldsOf } from "../club/form.ts";
import { clearErrorToast, errorText, toastError } from "../site/announce.ts";
import { whileBusy } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, setText } from "../site/dom.ts";
import { isSettling } from "./steady.ts";

/** Gets a control's `data-` attributes, with a button's value or a form's fields. */
export type Action = (values: Fields, control: HTMLElement) => Promise<unknown>;

/**
 * A control's name chooses its action. With `data-ask` it asks first, and with `data-closes` its
 * dialog closes afterwards.
 */
export function wireControls(root: HTMLElement, actions: Record<string, Action>): void {
  const start = (control: HTMLElement, button: HTMLElement, fields: Fields) => {
    const action = actions[control.getAttribute("name") ?? ""];
    // The row may be patched while a question is open, so its values are read first.
    const values = { ...control.dataset, ...fields } as Fields;
    if (action) {
      void whileBusy(button, () => run(action, values, control));
    }
  };
  root.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLButtonElement>("button[name]");
    if (button && !isSettling(button)) {
      start(button, button, { value: button.value });
    }
  });
  root.addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (form.hasAttribute("name")) {
      event.preventDefault();
      start(form, find("button", form), fieldsOf(form));
    }
  });
}

async function run(action: Action, values: Fields, control: HTMLElement): Promise<void> {
  const dialog = control.closest("dialog");
  const alert = dialog?.querySelector('[role="alert"]');
  const label = control.textContent?.trim() ?? "";
  if (values.ask && !(await confirmAction(values.ask, label, values.detail))) {
    return;
  }
  try {
    alert?.replaceChildren();
    clearErrorToast();
    await action(values, control);
    if ("closes" in values) {
      dialog?.close();
    }
  } catch (error) {
    // A toast would lie beneath the dialog.
    if (alert && dialog?.open) {
      setText(alert, errorText(error));
      alert.scrollIntoView({ block: "nearest" });
    } else {
      toastError(error);
    }
  }
}
