import { drawMoments } from "../events/times.ts";
import { errorText } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { leaveFor, whileBusy } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";

drawMoments();

const importButton = document.getElementById("import-event");
if (importButton) {
  wireImport(importButton);
}

function wireImport(button: HTMLElement): void {
  const chooser = find<HTMLInputElement>("#import-file");
  const failure = find("#import-failure");
  button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) {
      setText(failure, "");
      await whileBusy(button, () => importEvent(file)).catch((error) => {
        setText(failure, errorText(error));
      });
      // The same file may be chosen again once it is mended.
      chooser.value = "";
    }
  });
}

async function importEvent(file: File): Promise<void> {
  const { id } = await post("/tournaments/import", { body: file });
  await leaveFor(`/events/${id}`);
}
