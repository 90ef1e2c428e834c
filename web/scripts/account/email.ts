// The card of the member's email address. A site that sends no email has none.

import type { ConfirmedEmail, EmailChoices, EmailSettings, PendingEmail } from "#api";
import { badge, entry } from "../club/entry.ts";
import { actionButton, onSubmit } from "../club/form.ts";
import { toast, toastError } from "../site/announce.ts";
import { del, get, post } from "../site/api.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, html, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

export function wireEmail(): void {
  const card = document.querySelector<HTMLElement>("#email");
  if (!card) {
    return;
  }
  show(JSON.parse(card.dataset.settings ?? ""));

  const form = find<HTMLFormElement>("#add-email");
  onSubmit(form, async ({ address = "", password = "" }) => {
    const settings = await post("/account/email", { body: { address, password } });
    form.reset();
    find<HTMLDialogElement>("#email-dialog").close();
    show(settings);
  });

  const digests = find<HTMLInputElement>("#email-digests");
  digests.addEventListener("change", () => choose({ digests: digests.checked }));
  const language = find<HTMLSelectElement>("#email-language");
  language.addEventListener("change", () => choose({ language: language.value }));

  // The link is opened elsewhere, and the member then comes back to this tab.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) {
      refresh().catch(toastError);
    }
  });
}

let shown: EmailSettings = {};

function show(settings: EmailSettings): void {
  shown = settings;
  const { confirmed, pending } = settings;
  const rows = [confirmed && confirmedEntry(confirmed), pending && pendingEntry(pending)];
  find("#email-addresses").replaceChildren(...rows.filter((row) => row !== undefined));
  setText(find("#email-advice"), pending ? advice(pending) : "");
  find("#email-choices").hidden = !confirmed;
  find("#reset-address").hidden = !confirmed;
  if (confirmed) {
    setText(find("#reset-address"), t("mail.account.can_reset", { Address: confirmed.address }));
    find<HTMLInputElement>("#email-digests").checked = confirmed.digests;
    find<HTMLSelectElement>("#email-language").value = confirmed.language;
  }
  setText(find("#open-email"), buttonText(settings));
  find<HTMLInputElement>('#add-email [name="address"]').defaultValue = pending?.address ?? "";
}

async function refresh(): Promise<void> {
  show(await get("/account/email"));
}

async function choose(choices: EmailChoices): Promise<void> {
  try {
    show(await post("/account/email/settings", { body: choices }));
    toast(t("mail.account.saved"));
  } catch (error) {
    show(shown);
    toastError(error);
  }
}

function confirmedEntry({ address }: ConfirmedEmail): HTMLElement {
  const label = t("mail.account.remove");
  const remove = async () => {
    if (
      await confirmAction(t("mail.account.remove_question"), label, t("mail.account.remove_help"))
    ) {
      await del("/account/email");
      await refresh();
    }
  };
  return addressEntry(
    address,
    badge(t("mail.account.confirmed"), "good"),
    actionButton(label, remove),
  );
}

function pendingEntry({ address }: PendingEmail): HTMLElement {
  const cancel = async () => {
    await del("/account/email/pending");
    await refresh();
  };
  const state = badge(t("mail.account.unconfirmed"), "warn");
  return addressEntry(address, state, actionButton(t("site.cancel"), cancel));
}

function addressEntry(address: string, state: HTMLElement, action: HTMLElement): HTMLElement {
  return entry([html("span", { class: "email-address" }, address)], [state], action);
}

function advice({ state }: PendingEmail): string {
  switch (state) {
    case "failed":
      return t("mail.account.failed");
    case "expired":
      return t("mail.account.expired");
    default:
      return t("mail.account.check_mail");
  }
}

function buttonText({ confirmed, pending }: EmailSettings): string {
  if (pending) {
    return t("mail.new_link");
  }
  return confirmed ? t("mail.account.change") : t("mail.account.add");
}
