// The admin page's card of endgame tables.

import type { TableGroup, TablesOverview } from "#api";
import { badge, entry } from "../club/entry.ts";
import { actionButton, onSubmit } from "../club/form.ts";
import { errorText } from "../site/announce.ts";
import { del, get, post, put } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { coalesce } from "../site/coalesce.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, html, setText } from "../site/dom.ts";
import { language, t } from "../site/i18n.ts";
import { arrange } from "../site/live-list.ts";
import { LiveSocket } from "../site/socket.ts";

const tones = { ready: "good", building: "", missing: "", failed: "bad" };

const refresh = coalesce(async () => {
  try {
    draw(await get("/admin/tables", {}));
  } catch (error) {
    showFailure(errorText(error));
  }
});

let refreshLog: () => Promise<unknown>;

/** The name of a class, or of the standard set, as a page shows it. */
export function groupName(name: string): string {
  return name === "standard" ? t("tables.admin.standard") : name;
}

export function wireTables(onLogged: () => Promise<unknown>): void {
  refreshLog = onLogged;
  const form = find<HTMLFormElement>("#order-table");
  onSubmit(form, async ({ name = "" }) => {
    if (await order(name)) {
      form.reset();
    }
  });
  onPress(find("#tables-failure button"), buildStandard);
  refresh();
  new LiveSocket("/admin/tables/socket", { onMessage: refresh });
}

/** Shows the estimate, and reports whether the organiser went ahead. */
async function order(typed: string): Promise<boolean> {
  const estimate = await get("/admin/tables/estimate", { query: { class: typed } });
  const cost = t(estimate.tables > 0 ? "tables.admin.cost" : "tables.admin.no_cost", {
    Tables: t("tables.admin.count", { Count: estimate.tables }),
    Disk: formatSize(estimate.bytes),
    Memory: formatSize(estimate.memory),
  });
  const question = t("tables.admin.confirm_build", { Class: estimate.class });
  const agreed = await confirmAction(question, t("tables.admin.build"), cost);
  if (agreed) {
    await put("/admin/tables/orders/{class}", { path: { class: estimate.class } });
    await showChange();
  }
  return agreed;
}

async function withdraw({ name, state }: TableGroup): Promise<void> {
  const id = state === "building" ? "tables.admin.confirm_cancel" : "tables.admin.confirm_remove";
  const detail = t("tables.admin.remove_help");
  if (await confirmAction(t(id, { Class: name }), t("tables.admin.remove"), detail)) {
    await del("/admin/tables/orders/{class}", { path: { class: name } });
    await showChange();
  }
}

async function buildStandard(): Promise<void> {
  await post("/admin/tables/build", {});
  await showChange();
}

async function showChange(): Promise<void> {
  refresh();
  await refreshLog();
}

function draw({ folder, standard, orders, files, damaged, failure }: TablesOverview): void {
  const groups = standard.tables > 0 ? [standard, ...orders] : orders;
  arrange(find("#table-groups"), groups.map(groupRow));
  showFailure(failure ? t(`tables.fault.${failure.fault}`) : "", failure?.cause);

  const warnings = damaged.map(({ path, rebuilt }) => {
    const text = t(rebuilt ? "tables.admin.rebuilt" : "tables.admin.damaged", { Path: path });
    return html("p", { class: "notice warn" }, text);
  });
  find("#tables-damaged").replaceChildren(...warnings);

  const total = {
    Tables: t("tables.admin.count", { Count: files.length }),
    Size: formatSize(files.reduce((sum, file) => sum + file.bytes, 0)),
  };
  setText(find("#table-files summary"), t("tables.admin.files", total));
  setText(find("#table-files code"), folder);
  const rows = files.map((file) =>
    html("li", {}, file.class, " ", html("span", { class: "muted" }, formatSize(file.bytes))),
  );
  find("#table-files ul").replaceChildren(...rows);
  find("#table-files").hidden = false;
}

function showFailure(text: string, cause = ""): void {
  find("#tables-failure").hidden = text === "";
  setText(find("#tables-failure strong"), text);
  setText(find("#tables-failure [lang]"), cause);
}

/** A row lasts while its state does, so that progress takes no button from under a finger. */
function groupRow(group: TableGroup): HTMLElement {
  const { name, state, percent = 0, tables, bytes } = group;
  const key = `${name} ${state}`;
  const row = document.querySelector<HTMLElement>(`[data-group="${key}"]`) ?? newRow(group);
  row.dataset.group = key;
  setText(find(".badge", row), t(`tables.admin.state.${state}`, { Percent: percent }));
  const size = bytes > 0 ? ` · ${formatSize(bytes)}` : "";
  setText(find(".entry-details", row), t("tables.admin.count", { Count: tables }) + size);
  return row;
}

function newRow(group: TableGroup): HTMLElement {
  const { name, state } = group;
  const status = badge("", tones[state]);
  if (name === "standard") {
    const build = state === "missing" && actionButton(t("tables.admin.build"), buildStandard);
    return entry([groupName(name), status], [], build);
  }
  const label = t(state === "building" ? "site.cancel" : "tables.admin.remove");
  const remove = actionButton(label, () => withdraw(group));
  return entry([name, status], [], remove);
}

function formatSize(bytes: number): string {
  const units = ["kilobyte", "megabyte", "gigabyte"];
  const step = bytes < 1e6 ? 0 : bytes < 1e9 ? 1 : 2;
  const size = bytes / 1000 ** (step + 1);
  const maximumFractionDigits = size < 10 ? 1 : 0;
  return size.toLocaleString(language, { style: "unit", unit: units[step], maximumFractionDigits });
}
