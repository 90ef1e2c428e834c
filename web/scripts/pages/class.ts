// A class, for its coach.

import { changeAndGo, followLists } from "../classes/coach-lists.ts";
import { DateFields } from "../classes/times.ts";
import { onSubmit } from "../club/form.ts";
import { toastError } from "../site/announce.ts";
import { del, post } from "../site/api.ts";
import { onPress, whileBusy } from "../site/busy.ts";
import { copyText } from "../site/clipboard.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, findAll } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

const { id = "", frame = "" } = find("#class").dataset;
const path = { id };

/** Connects a button that the page may lack. */
function wire(selector: string, action: (button: HTMLElement) => Promise<unknown>): void {
  for (const button of findAll(selector)) {
    onPress(button, () => action(button));
  }
}

const renewCode = () => changeAndGo(() => post("/classes/{id}/code", { path }));

wire("#copy", (button) => copyText(button.dataset.link ?? ""));
wire("#print", async () => print());
wire("#reopen", renewCode);
wire("#renew", async () => {
  const detail = t("classes.code.ends");
  if (await confirmAction(t("classes.code.confirm_renew"), t("classes.code.renew"), detail)) {
    await renewCode();
  }
});
wire("#close", async () => {
  const detail = t("classes.code.ends");
  if (await confirmAction(t("classes.code.confirm_close"), t("classes.code.close"), detail)) {
    await changeAndGo(() => del("/classes/{id}/code", { path }));
  }
});
wire("#delete", async () => {
  const question = t("classes.settings.confirm_delete");
  const detail = t("classes.settings.delete_detail");
  if (await confirmAction(question, t("classes.settings.delete"), detail)) {
    await changeAndGo(() => del("/classes/{id}", { path }), "/classes");
  }
});

onSubmit(find("#change"), ({ name = "", sheltered }) =>
  changeAndGo(() => post("/classes/{id}", { path, body: { name, strangerChat: !sheltered } })),
);

const assignForm = find<HTMLFormElement>("#assign");
const dates = new DateFields(assignForm);
onSubmit(assignForm, async () => {
  const { set = "", chapter = "" } = find("option:checked", assignForm).dataset;
  await post("/classes/{id}/homework", { path, body: { set, chapter, ...dates.read() } });
  find<HTMLDialogElement>("#assign-dialog").close();
});

async function removePupil({ remove = "", name = "" }: DOMStringMap): Promise<void> {
  const question = t("classes.pupils.confirm_remove", { Name: name });
  if (
    await confirmAction(question, t("classes.pupils.remove"), t("classes.pupils.remove_detail"))
  ) {
    await del("/classes/{id}/pupils/{pupil}", { path: { id, pupil: Number(remove) } });
  }
}

find("#pupils").addEventListener("click", (event) => {
  const button = (event.target as Element).closest<HTMLElement>("[data-remove]");
  if (button) {
    whileBusy(button, () => removePupil(button.dataset)).catch(toastError);
  }
});

followLists("/pages/classes/{id}/socket", id, frame);
