// The visitor's repertoires, one side at a time. The address holds the side.

import type { RepertoireLine, RepertoireSummary, Repertoires } from "#api";
import type { Color } from "../board/position.ts";
import { Changes } from "../repertoire/changes.ts";
import { lineSections } from "../repertoire/line-list.ts";
import { sides } from "../repertoire/marks.ts";
import { whyNothingWaits, whyWithheld } from "../repertoire/words.ts";
import { addressedSide, keepInQuery } from "../site/address.ts";
import { toastError } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { setAria } from "../site/aria.ts";
import { coalesce } from "../site/coalesce.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { formatNumber, t } from "../site/i18n.ts";
import { PagedList } from "../site/paged-list.ts";
import { onPreference } from "../site/preferences.ts";

const page = find("#repertoire");
let repertoires: Repertoires = JSON.parse(page.dataset.repertoires ?? "");
let side = addressedSide(sides.find((each) => repertoires[each].moves > 0));

const lines = new PagedList<RepertoireLine, number>({
  more: find("#more"),
  fetchPage: async (skip) => {
    const found = await get("/repertoire/{side}/lines", { path: { side }, query: { skip } });
    return { items: found.lines, next: found.next };
  },
  draw: (items) => find("#lines").replaceChildren(...lineSections(items, side, remove)),
});

const refresh = coalesce(async () => {
  try {
    [repertoires] = await Promise.all([get("/repertoire"), lines.refresh()]);
    draw();
  } catch (error) {
    toastError(error);
  }
});
const changes = new Changes(page, refresh);

async function remove(line: RepertoireLine): Promise<void> {
  await changes.remove(side, line.branch);
  find(".repertoire-change button").focus({ preventScroll: true });
}

function draw(): void {
  for (const each of sides) {
    const tab = find(`.tabs [data-side="${each}"]`);
    const waiting = repertoires[each].due + repertoires[each].new;
    setAria(tab, "pressed", each === side);
    setText(find(".badge", tab), formatNumber(waiting));
    find(".badge", tab).hidden = waiting === 0;
  }
  const summary = repertoires[side];
  find("#no-lines").hidden = summary.moves > 0;
  find("#filled").hidden = summary.moves === 0;
  setText(find("#withheld"), whyWithheld(summary));
  const count = { Count: summary.lines, Number: formatNumber(summary.lines) };
  setText(find("#line-count"), t("repertoire.lines.count", count));
  for (const link of findAll<HTMLAnchorElement>("[data-leads]")) {
    link.href = `/${link.dataset.leads}?side=${side}`;
  }
  offer("#analyse", `/analysis?repertoire=${side}`, !summary.withheld);
  offer("#download", `/repertoire/download?side=${side}`, !summary.withheld);
  drawAgenda(summary);
}

function drawAgenda(summary: RepertoireSummary): void {
  for (const kind of ["due", "new", "later"] as const) {
    setText(find(`#count-${kind}`), formatNumber(summary[kind]));
  }
  const waiting = summary.due + summary.new > 0;
  find("#agenda").hidden = Boolean(summary.withheld) && !waiting && summary.later === 0;
  find("#rest").hidden = waiting;
  setText(find("#rest"), whyNothingWaits(summary));
  offer("#drill", `/repertoire/${side}/drill`, waiting);
  offer("#practise", `/repertoire/${side}/drill?practise`, !waiting && summary.later > 0);
}

function offer(selector: string, address: string, available: boolean): void {
  const link = find<HTMLAnchorElement>(selector);
  link.href = address;
  link.hidden = !available;
}

function show(chosen: Color): void {
  side = chosen;
  find("#lines").replaceChildren();
  draw();
  lines.restart().catch(toastError);
}

for (const each of sides) {
  find(`.tabs [data-side="${each}"]`).addEventListener("click", () => {
    keepInQuery({ side: each });
    show(each);
  });
}
onPreference("notation", refresh);
// Lines are often added in another tab, and positions fall due while this one waits.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
show(side);
