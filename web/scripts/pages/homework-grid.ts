// What a class has done at one piece of homework, for its coach.

import type { ClassHomework } from "#api";
import { changeAndGo, followLists } from "../classes/coach-lists.ts";
import { DateFields } from "../classes/times.ts";
import { onSubmit } from "../club/form.ts";
import { del, put } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { wirePrintButton } from "../site/print.ts";

const grid = find("#grid");
const homework: ClassHomework = JSON.parse(grid.dataset.homework ?? "");
const path = { id: homework.id };

/** A finger cannot hover over a cell to read its title. */
function describeCell(cell: HTMLTableCellElement | null): void {
  const details = find("#cell-details");
  const row = cell?.closest("tr");
  const heading = cell?.closest("table")?.rows[0]?.cells[cell.cellIndex];
  if (!cell || !row || !heading) {
    details.replaceChildren();
    return;
  }
  const pupil = html("bdi", {}, find("th", row).textContent);
  const item = t("lessons.exercise", { Number: heading.textContent ?? "" });
  const about = [item, heading.title].filter(Boolean).join(" · ");
  details.replaceChildren(html("b", {}, pupil, ` · ${about}`), cell.title);
}

document.addEventListener("click", (event) => {
  describeCell((event.target as Element).closest<HTMLTableCellElement>("td[title]"));
});

wirePrintButton();

const dates = new DateFields(find("#dates"), homework);
onSubmit(find("#dates"), () =>
  changeAndGo(() => put("/homework/{id}/dates", { path, body: dates.read() })),
);

onPress(find("#delete"), async () => {
  if (await confirmAction(t("classes.grid.confirm_delete"), t("classes.grid.delete"))) {
    await changeAndGo(() => del("/homework/{id}", { path }), `/classes/${homework.class}`);
  }
});

followLists("/pages/homework/{id}/socket", homework.id, grid.dataset.frame ?? "");
