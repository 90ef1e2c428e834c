import { toast } from "./announce.ts";
import { html } from "./dom.ts";
import { t } from "./i18n.ts";

/** Copies text and says so. */
export async function copyText(text: string): Promise<void> {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyBySelection(text);
  }
  toast(copied ? t("site.copied") : t("site.copy_failed"), copied ? "info" : "error");
}

// The Clipboard API is missing over plain HTTP, which is how a club's network serves the site.
function copyBySelection(text: string): boolean {
  const field = html("textarea", { class: "visually-hidden", readonly: true }, text);
  const focused = document.activeElement as HTMLElement | null;
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}
