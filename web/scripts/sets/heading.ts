// What concerns a set as a whole: its title, its sharing and its deletion.

import { onSubmit } from "../club/form.ts";
import { errorText } from "../site/announce.ts";
import { del, patch } from "../site/api.ts";
import { leaveFor, onPress } from "../site/busy.ts";
import { copyText } from "../site/clipboard.ts";
import { coalesce } from "../site/coalesce.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { setTitle } from "../site/title.ts";

export function wireHeading(set: string): void {
  const path = { set };
  const details = find<HTMLDialogElement>("#details");
  onSubmit(find<HTMLFormElement>("#heading"), async ({ title, description }) => {
    const saved = await patch("/coach/sets/{set}", { path, body: { title, description } });
    setTitle(saved.title);
    setText(find("#set-title"), saved.title);
    setText(find("#set-description"), saved.description);
    details.close();
  });
  onPress(find("#delete-set"), async () => {
    details.close();
    if (await confirmAction(t("sets.details.confirm"), t("sets.delete"), t("sets.work-goes"))) {
      await del("/coach/sets/{set}", { path });
      await leaveFor("/sets", "replace");
    }
  });
  wireSharing(set);
}

function wireSharing(set: string): void {
  const box = find<HTMLInputElement>("#shared");
  const link = find("#link");
  const problem = find("#share-problem");
  // One change at a time, so that the last tap is the one that holds.
  const save = coalesce(async () => {
    const shared = box.checked;
    try {
      await patch("/coach/sets/{set}", { path: { set }, body: { shared } });
      link.hidden = !shared;
      setText(problem, "");
    } catch (error) {
      box.checked = !link.hidden;
      setText(problem, errorText(error));
    }
  });
  box.addEventListener("change", save);
  find("#copy-link").addEventListener("click", () =>
    copyText(new URL(link.dataset.address ?? "", location.href).href),
  );
}
