// The form that deletes the account.

import { onSubmit } from "../club/form.ts";
import { post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { find } from "../site/dom.ts";

export function wireDeletion(): void {
  onSubmit(find("#delete-account"), async ({ password = "" }) => {
    await post("/account/deletion", { body: { password } });
    await leaveFor("/");
  });
}
