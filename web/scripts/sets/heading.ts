// What concerns a set as a whole: its title, its sharing and its deletion.

import type { CoachSet } from "#api";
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

type Heading = Pick<CoachSet, "title" | "description" | "shared">;

/** Shows what is stored, which another window may have changed. A field that was typed in keeps its text. */
export function showHeading({ title, description, shared }: Heading): void {
  setTitle(`${title} · ${t("sets.title")}`);
  setText(find("#set-title"), title);
  setText(find("#set-description"), description);
  find<HTMLInputElement>("#heading [name=title]").defaultValue = title;
  find<HTMLTextAreaElement>("#heading [name=description]").defaultValue = description;
  find<HTMLInputElement>("#shared").checked = shared;
  find("#link").hidden = !shared;
}

export function wireHeading(set: string): void {
  const path = { set };
  const details = find<HTMLDialogElement>("#details");
  const form = find<HTMLFormElement>("#heading");
  onSubmit(form, async ({ title, description }) => {
    showHeading(await patch("/coach/sets/{set}", { path, body: { title, description } }));
    form.reset();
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
  let shared = box.checked;
  // One change at a time, so that the last tap is the one that holds.
  const save = coalesce(async () => {
    try {
      showHeading(await patch("/coach/sets/{set}", { path: { set }, body: { shared } }));
      setText(problem, "");
    } catch (error) {
      box.checked = !link.hidden;
      setText(problem, errorText(error));
    }
  });
  box.addEventListener("change", () => {
    shared = box.checked;
    save();
  });
  find("#copy-link").addEventListener("click", () =>
    copyText(new URL(link.dataset.address ?? "", location.href).href),
  );
}
