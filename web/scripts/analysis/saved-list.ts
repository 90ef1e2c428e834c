// The dialog that lists the visitor's saved analyses.

import type { AnalysisEntry } from "#api";
import { errorText, toastError } from "../site/announce.ts";
import { del, get, hasSession } from "../site/api.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, html, icon, setText } from "../site/dom.ts";
import { formatDate, t } from "../site/i18n.ts";
import type { Study } from "./study.ts";

export function wireSavedList(study: Study): void {
  find("[data-opens=saved-list]").addEventListener("click", () => load(study));
}

async function load(study: Study): Promise<void> {
  const note = find("#saved-note");
  try {
    const reply = hasSession() ? await get("/analyses") : undefined;
    const rows = reply?.analyses.map((entry) => row(study, entry)) ?? [];
    find("#saved-entries").replaceChildren(...rows);
    setText(note, rows.length === 0 ? t("analysis.saved_list.empty") : "");
  } catch (error) {
    setText(note, errorText(error));
  }
}

function row(study: Study, entry: AnalysisEntry): HTMLElement {
  const title = entry.title || t("analysis.untitled");
  const facts = `${formatDate(entry.updatedAt)} · ${t("analysis.saved_list.moves", { Count: entry.nodes })}`;
  const link = html(
    "a",
    { class: "entry", href: `/analysis/${entry.id}` },
    html("span", { class: "truncate" }, title),
    html("span", { class: "muted small" }, facts),
  );
  const label = t("analysis.delete");
  const attributes = { class: "button quiet square", "aria-label": label, title: label };
  const button = html("button", attributes, icon("trash"));
  button.addEventListener("click", () => remove(study, entry.id, title).catch(toastError));
  return html("li", {}, link, button);
}

async function remove(study: Study, id: string, title: string): Promise<void> {
  if (
    !(await confirmAction(t("analysis.saved_list.confirm", { Title: title }), t("analysis.delete")))
  ) {
    return;
  }
  await del("/analyses/{id}", { path: { id } });
  if (id === study.saver.entry?.id) {
    location.replace("/analysis");
  } else {
    await load(study);
  }
}
