// What the pages behind an email's links share. They change nothing until a button is pressed,
// because some mail scanners run a page's scripts.

import type { EmailLink } from "#api";
import { errorText } from "../site/announce.ts";
import { ApiError, post } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { type Fields, onSubmit } from "./form.ts";

/**
 * Shows the page's form, with a question about the link's member, or else says why the link does
 * not work. `use` runs when the form is submitted.
 */
export function openLink(
  question: (link: EmailLink) => string,
  use: (token: string, fields: Fields) => Promise<void>,
): void {
  const token = location.hash.slice(1);
  const form = find<HTMLFormElement>("#use-link");
  const showFailure = (error: unknown) => {
    form.hidden = true;
    find("#failed-link").hidden = false;
    setText(find("#failed-link .notice"), errorText(error));
  };
  onSubmit(form, async (fields) => {
    try {
      await use(token, fields);
    } catch (error) {
      if (!(error instanceof ApiError && error.problem.code === "bad-link")) {
        throw error;
      }
      showFailure(error);
    }
  });
  post("/email/link", { body: { token } }).then((link) => {
    setText(find("#question"), question(link));
    form.hidden = false;
  }, showFailure);
  // A second link that is opened in the same tab differs only after the "#".
  addEventListener("hashchange", () => {
    if (!document.getElementById(location.hash.slice(1))) {
      location.reload();
    }
  });
}
