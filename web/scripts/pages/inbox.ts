import { wirePush } from "../account/push.ts";
import { drawMoments } from "../events/times.ts";
import { toastError } from "../site/announce.ts";
import { get, post } from "../site/api.ts";
import { onPress, whileBusy } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { keepFresh } from "../site/events.ts";
import { language, t } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";

const readAll = find("#read-all");
const waitingLink = find("#inbox-waiting");

/** The newest notice on the page. One that arrives after it is not marked as read unseen. */
let latest = 0;

const refresh = keepFresh("any", async () => {
  const inbox = await get("/pages/inbox/list", { query: { lang: language } });
  latest = inbox.latest;
  showList(inbox.list);
  drawMoments();
  readAll.hidden = inbox.list.keys.length === 0;
  waitingLink.hidden = inbox.waiting === 0;
  setText(find("span", waitingLink), t("inbox.waiting", { Count: inbox.waiting }));
});

wirePush();

onPress(readAll, async () => {
  await post("/inbox/read", { body: { through: latest } });
  refresh();
});

find("#notices").addEventListener("click", ({ target }) => {
  const button = (target as Element).closest<HTMLElement>("[data-notice]");
  if (button) {
    whileBusy(button, () => markRead(button)).catch(toastError);
  }
});

async function markRead(button: HTMLElement): Promise<void> {
  const row = button.closest("li");
  const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
  await post("/inbox/read", { body: { ids: [Number(button.dataset.notice)] } });
  // The row is about to go, and would take the focus with it.
  neighbour?.querySelector("button")?.focus({ preventScroll: true });
  refresh();
}
