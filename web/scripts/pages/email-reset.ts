import type { EmailLink } from "#api";
import { openLink } from "../club/email-link.ts";
import type { Fields } from "../club/form.ts";
import { wireShowPassword } from "../club/show-password.ts";
import { post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

function greet({ name }: EmailLink): string {
  find<HTMLInputElement>('#use-link [name="name"]').value = name;
  return t("mail.reset.question", { Name: name });
}

async function reset(token: string, { name = "", password = "" }: Fields): Promise<void> {
  await post("/email/reset", { body: { token, password } });
  // The password is changed, so a failure from here on must not look as if it were not.
  const next = await post("/sessions", { body: { name, password } }).then(
    () => "/",
    () => "/signin",
  );
  await leaveFor(next, "replace");
}

openLink(greet, reset);
wireShowPassword();
