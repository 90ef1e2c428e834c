import { onSubmit } from "../club/form.ts";
import { formatMoment } from "../club/words.ts";
import { toastError } from "../site/announce.ts";
import { del, post } from "../site/api.ts";
import { whileBusy } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";
import { LiveSocket } from "../site/socket.ts";

function showLocalTimes(): void {
  for (const time of findAll("time[data-at]")) {
    setText(time, formatMoment(new Date(Number(time.dataset.at)).toISOString()));
  }
}

async function removeNotice(id: number): Promise<void> {
  if (await confirmAction(t("room.notices.confirm_remove"), t("room.notices.remove"))) {
    await del("/admin/notices/{id}", { path: { id } });
  }
}

showLocalTimes();
new LiveSocket("/pages/club/socket", {
  onMessage: ({ list }) => {
    showList(list);
    showLocalTimes();
  },
});

const form = document.querySelector<HTMLFormElement>("#new-notice");
if (form) {
  onSubmit(form, async ({ text = "" }) => {
    await post("/admin/notices", { body: { text } });
    form.reset();
  });
  find("#notices").addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLElement>("[data-removes]");
    if (button) {
      whileBusy(button, () => removeNotice(Number(button.dataset.removes))).catch(toastError);
    }
  });
}
