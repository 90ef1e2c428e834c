import { showLocalTimes } from "../classes/times.ts";
import { onSubmit } from "../club/form.ts";
import { del, get, post } from "../site/api.ts";
import { leaveFor, onPress } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { findAll } from "../site/dom.ts";
import { keepFresh } from "../site/events.ts";
import { language, t } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";

const leaveButtons = findAll("[data-leave]");

for (const button of leaveButtons) {
  const { leave: id = "", name = "" } = button.dataset;
  onPress(button, async () => {
    const question = t("classes.leave.confirm", { Name: name });
    if (await confirmAction(question, t("classes.leave.button"), t("classes.leave.detail"))) {
      await del("/account/classes/{id}", { path: { id } });
      await leaveFor("/classes", "replace");
    }
  });
}

for (const form of findAll<HTMLFormElement>("#open-class")) {
  onSubmit(form, async ({ name = "", sheltered }) => {
    const { id } = await post("/classes", { body: { name, strangerChat: !sheltered } });
    await leaveFor(`/classes/${id}`);
  });
}

if (leaveButtons.length > 0) {
  showLocalTimes();
  keepFresh("homework", async () => {
    showList(await get("/pages/classes/homework", { query: { lang: language } }));
    showLocalTimes();
  });
  keepFresh("class", async () => {
    const { joined } = await get("/classes");
    if (joined.length < leaveButtons.length) {
      location.reload();
    }
  });
}
