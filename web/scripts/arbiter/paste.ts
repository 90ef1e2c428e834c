// The dialog that takes moves as text.

import { errorText } from "../site/announce.ts";
import { whileBusy } from "../site/busy.ts";
import { find, findAll, setText } from "../site/dom.ts";

/** The dialog opens with the present moves, so that a slip early in the line can be mended. */
export function wirePaste(presentMoves: () => string, judge: (text: string) => Promise<void>) {
  const dialog = find<HTMLDialogElement>("#paste");
  const field = find<HTMLTextAreaElement>("textarea", dialog);
  const problem = find(".notice", dialog);
  /** Text that has not been judged outlasts closing the dialog, as to change the side to move. */
  let unjudged = false;

  field.addEventListener("input", () => {
    unjudged = field.value !== "";
  });
  for (const opener of findAll("[data-opens=paste]")) {
    opener.addEventListener("click", () => {
      setText(problem, "");
      if (!unjudged) {
        field.value = presentMoves();
        field.select();
      }
    });
  }
  find("#paste-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await whileBusy(find(".primary", dialog), async () => {
        await judge(field.value);
        unjudged = false;
        dialog.close();
      });
    } catch (error) {
      setText(problem, errorText(error));
    }
  });
}
