// The account's sessions and API tokens.

import type { Token } from "#api";
import { badge, entry, updateList } from "../club/entry.ts";
import { actionButton, onSubmit } from "../club/form.ts";
import { showSecret } from "../club/secret.ts";
import { toastError } from "../site/announce.ts";
import { del, get, post } from "../site/api.ts";
import { find, html } from "../site/dom.ts";
import { formatDate, t } from "../site/i18n.ts";

export function wireTokens(): void {
  const tokenForm = find<HTMLFormElement>("#new-token");
  onSubmit(tokenForm, async ({ label = "", password = "" }) => {
    const { token } = await post("/account/tokens", { body: { label, password } });
    tokenForm.reset();
    find<HTMLDialogElement>("#token-dialog").close();
    showSecret(token, t("club.account.token_advice"));
    await showTokens();
  });
  showTokens().catch(toastError);
}

export async function showTokens(): Promise<void> {
  const { tokens } = await get("/account/tokens");
  const ofKind = (kind: Token["kind"]) => tokens.filter((token) => token.kind === kind);
  updateList(find("#sessions"), ofKind("session"), tokenEntry);
  updateList(find("#tokens"), ofKind("api"), tokenEntry);
}

function tokenEntry(token: Token): HTMLElement {
  const label = html("bdi", { class: "truncate" }, token.label || t("club.account.unknown_device"));
  const details = [
    t("club.account.made", { Date: formatDate(token.createdAt) }),
    t("club.account.used", { Date: formatDate(token.usedAt) }),
  ];
  if (token.current) {
    return entry([label], details, badge(t("club.account.this_device"), "good"));
  }
  const revoke = async () => {
    await del("/account/tokens/{id}", { path: { id: token.id } });
    await showTokens();
  };
  const action = token.kind === "api" ? t("club.account.revoke") : t("club.account.sign_out");
  return entry([label], details, actionButton(action, revoke));
}
