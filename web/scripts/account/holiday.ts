// The cards that begin and end a holiday.

import type { Holidays } from "#api";
import { onSubmit } from "../club/form.ts";
import { describeOwnHoliday } from "../game/holidays.ts";
import { toast, toastError } from "../site/announce.ts";
import { del, get, put } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { keepFresh } from "../site/events.ts";
import { t } from "../site/i18n.ts";

const form = find<HTMLFormElement>("#take-holiday");
const daysField = find<HTMLInputElement>('[name="days"]', form);
const automatic = find<HTMLInputElement>("#automatic-holidays");
let shown: Holidays = JSON.parse(find("#holidays").dataset.holidays ?? "");

function show(holidays: Holidays): void {
  shown = holidays;
  const { current, daysLeft, longest } = holidays;
  setText(find("#holiday-days-left"), t("holiday.days_left", { Count: daysLeft }));
  find<HTMLProgressElement>("#holidays progress").value = daysLeft;
  automatic.checked = holidays.automatic;

  form.hidden = current !== undefined || longest === 0;
  daysField.max = String(longest);
  daysField.value = String(Math.max(Math.min(Number(daysField.value), longest), 1));

  find("#present-holiday").hidden = !current;
  setText(find("#present-holiday .notice"), current ? describeOwnHoliday(current) : "");
  find("#extend-holiday").hidden = !current || current.days >= longest;
}

async function take(days: number): Promise<void> {
  show(await put("/account/holiday", { body: { days } }));
}

async function saveAutomatic(): Promise<void> {
  try {
    show(await put("/account/holiday/automatic", { body: { automatic: automatic.checked } }));
    toast(t(shown.automatic ? "holiday.automatic.on" : "holiday.automatic.off"));
  } catch (error) {
    show(shown);
    toastError(error);
  }
}

export function wireHoliday(): void {
  show(shown);
  keepFresh("game", async () => show(await get("/account/holiday")));

  onSubmit(form, async ({ days }) => {
    await take(Number(days));
    find("#end-holiday").focus();
  });
  onPress(find("#extend-holiday"), () => take((shown.current?.days ?? 0) + 1));
  onPress(find("#end-holiday"), async () => {
    show(await del("/account/holiday"));
    toast(t("holiday.ended"));
    find("button", form).focus();
  });
  automatic.addEventListener("change", saveAutomatic);
}
