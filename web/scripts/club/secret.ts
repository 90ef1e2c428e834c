import { copyText } from "../site/clipboard.ts";
import { find, setText } from "../site/dom.ts";

/** Shows a token or a password that cannot be read again, until the dialog is closed. */
export function showSecret(secret: string, advice: string): void {
  const dialog = find<HTMLDialogElement>("#secret");
  setText(find("#secret-advice"), advice);
  setText(find("#secret-text"), secret);
  find("#copy-secret").onclick = () => copyText(secret);
  dialog.onclose = () => setText(find("#secret-text"), "");
  dialog.showModal();
}
