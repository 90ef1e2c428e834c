// The organiser's dialog that gives a member another name.

import { toast } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { onSubmit } from "./form.ts";

const dialog = find<HTMLDialogElement>("#rename-dialog");
const form = find<HTMLFormElement>("#rename");

export function wireRenaming(renamed: (name: string) => Promise<void>): void {
  onSubmit(form, async ({ member = "", name = "" }) => {
    const path = { name: member };
    const given = await post("/admin/players/{name}/name", { path, body: { name } });
    dialog.close();
    toast(t("people.rename.done", { Former: member, Name: given.name }));
    await renamed(given.name);
  });
}

export function askForNewName(member: string): void {
  const field = find<HTMLInputElement>('[name="name"]', form);
  find<HTMLInputElement>('[name="member"]', form).value = member;
  field.value = member;
  setText(find("#rename-label"), t("people.rename.label", { Name: member }));
  setText(find('[role="alert"]', form), "");
  dialog.showModal();
  field.focus();
  field.select();
}
