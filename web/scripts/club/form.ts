// Forms that are sent to the API.

import { errorText } from "../site/announce.ts";
import { onPress, whileBusy } from "../site/busy.ts";
import { find, html, setText } from "../site/dom.ts";

export type Fields = Record<string, string>;

/**
 * Runs `action` when the form is submitted, one run at a time, and shows a failure in the form's
 * alert. The template disables the button, so that nothing is submitted before this call.
 */
export function onSubmit(form: HTMLFormElement, action: (fields: Fields) => Promise<void>): void {
  const button = find<HTMLButtonElement>("button", form);
  const alert = find('[role="alert"]', form);
  button.disabled = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    setText(alert, "");
    await whileBusy(button, () => action(fieldsOf(form))).catch((error) => {
      setText(alert, errorText(error));
    });
  });
}

export function fieldsOf(form: HTMLFormElement): Fields {
  return Object.fromEntries(new FormData(form)) as Fields;
}

/** Makes a small button that runs `action`, and shows a failure as a toast. */
export function actionButton(
  text: string,
  action: () => Promise<unknown>,
  style = "",
): HTMLElement {
  const button = html("button", { class: `button small ${style}` }, text);
  onPress(button, action);
  return button;
}
