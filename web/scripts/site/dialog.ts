import { html } from "./dom.ts";
import { t } from "./i18n.ts";

/** Asks before a step that cannot be undone. Resolves to true when the visitor agrees. */
export function confirmAction(question: string, action: string, detail = ""): Promise<boolean> {
  const buttons = html(
    "form",
    { method: "dialog", class: "dialog-actions" },
    html("button", { class: "button", autofocus: true }, t("site.cancel")),
    html("button", { class: "button primary", value: "yes" }, action),
  );
  const dialog = html("dialog", { "aria-label": question }, html("h2", {}, question), buttons);
  if (detail) {
    buttons.before(html("p", { class: "dialog-detail" }, detail));
  }
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** Makes `data-opens="ID"` buttons open their dialog, and a press on a backdrop close it. */
export function wireDialogs(): void {
  document.addEventListener("click", (event) => {
    const opener = (event.target as Element).closest<HTMLElement>("[data-opens]");
    const dialog = document.getElementById(opener?.dataset.opens ?? "");
    if (dialog instanceof HTMLDialogElement) {
      dialog.showModal();
    }
  });
  document.addEventListener("click", (event) => {
    if (event.target instanceof HTMLDialogElement && isOutside(event, event.target)) {
      event.target.close();
    }
  });
}

function isOutside(event: MouseEvent, element: Element): boolean {
  const box = element.getBoundingClientRect();
  const withinWidth = event.clientX >= box.left && event.clientX <= box.right;
  const withinHeight = event.clientY >= box.top && event.clientY <= box.bottom;
  return !(withinWidth && withinHeight);
}
