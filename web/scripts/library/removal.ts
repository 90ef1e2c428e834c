import { toastError } from "../site/announce.ts";
import { del } from "../site/api.ts";
import { confirmAction } from "../site/dialog.ts";
import { t } from "../site/i18n.ts";

/** Asks, and then removes a game or an import. Resolves to whether it is gone. */
export async function removeIfConfirmed(
  kind: "games" | "imports",
  id: number,
  question: string,
): Promise<boolean> {
  if (!(await confirmAction(question, t("library.remove.action")))) {
    return false;
  }
  try {
    await del(`/library/${kind}/{id}`, { path: { id } });
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}
