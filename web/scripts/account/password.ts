// The form that changes the password.

import { onSubmit } from "../club/form.ts";
import { toast } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { showTokens } from "./tokens.ts";

export function wirePassword(): void {
  const passwordForm = find<HTMLFormElement>("#change-password");
  onSubmit(passwordForm, async ({ password = "", newPassword = "" }) => {
    await post("/account/password", { body: { password, newPassword } });
    passwordForm.reset();
    toast(t("club.account.password_changed"));
    await showTokens();
  });
}
