// Following and blocking, for a member's page and for the lists of people.

import { toastError } from "../site/announce.ts";
import { del, post } from "../site/api.ts";
import { whileBusy } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { t } from "../site/i18n.ts";

export type Relation = keyof typeof requests;

const requests = {
  follow: (name: string) => post("/account/following/{name}", { path: { name } }),
  unfollow: (name: string) => del("/account/following/{name}", { path: { name } }),
  block: (name: string) => post("/account/blocks/{name}", { path: { name } }),
  unblock: (name: string) => del("/account/blocks/{name}", { path: { name } }),
};

/** Asks before it blocks, and reports whether the change was made. */
export async function changeRelation(relation: Relation, name: string): Promise<boolean> {
  const question = t("people.blocked.confirm", { Name: name });
  if (relation === "block" && !(await confirmAction(question, t("people.block")))) {
    return false;
  }
  await requests[relation](name);
  return true;
}

/** Makes each button with a `data-relation` act on the member whom its value names. */
export function wireRelations(within: HTMLElement, changed?: () => Promise<unknown>): void {
  within.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLButtonElement>("button[data-relation]");
    if (!button) {
      return;
    }
    whileBusy(button, async () => {
      if (await changeRelation(button.dataset.relation as Relation, button.value)) {
        await changed?.();
      }
    }).catch(toastError);
  });
}
