// The list of endgame drills. The server has drawn the progress.

import { del } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

onPress(find("#reset"), async () => {
  if (await confirmAction(t("endgames.reset-question"), t("lessons.reset"))) {
    await del("/sets/{set}/progress", { path: { set: "endgames" } });
    location.reload();
  }
});

// The back button may restore this page as it was before a drill.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) {
    location.reload();
  }
});
