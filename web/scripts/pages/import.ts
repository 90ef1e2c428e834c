import { type ChosenFile, droppedFiles, pickedFiles } from "../library/chosen-files.ts";
import { ImportList } from "../library/import-list.ts";
import { MiningCard } from "../library/mining.ts";
import { Report } from "../library/report.ts";
import { upload } from "../library/upload.ts";
import { toast, toastError } from "../site/announce.ts";
import { ApiError } from "../site/api.ts";
import { find, findAll } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

function setUp(zone: HTMLElement): void {
  const report = new Report();
  const mining = new MiningCard();
  const imports = new ImportList(() => {
    report.hide();
    mining.refresh();
  });
  let running: AbortController | undefined;

  async function importFiles(files: ChosenFile[]): Promise<void> {
    if (running || files.length === 0) {
      toast(running ? t("library.import.busy") : t("library.import.no_files"));
      return;
    }
    running = new AbortController();
    const { signal } = running;
    report.begin();
    try {
      await upload(files, Number(zone.dataset.maxBytes), signal, (state) => report.update(state));
      report.end("finished");
    } catch (error) {
      const cause = error instanceof ApiError ? error.message : t("site.unreachable");
      report.end("stopped", `${signal.aborted ? "" : cause} ${t("library.import.again")}`);
    }
    running = undefined;
    imports.refresh();
    mining.refresh();
  }

  for (const button of findAll("[data-picks]")) {
    const input = find<HTMLInputElement>(`#${button.dataset.picks}`);
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      void importFiles(pickedFiles(input));
      input.value = ""; // so that the same files can be picked again
    });
  }
  find("#stop").addEventListener("click", () => running?.abort());

  // A drop anywhere counts, since one that missed would make the browser leave the page.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("ready");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("ready"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("ready");
    if (event.dataTransfer) {
      droppedFiles(event.dataTransfer).then(importFiles, toastError);
    }
  });
  addEventListener("beforeunload", (event) => {
    if (running) {
      event.preventDefault();
    }
  });
}

const dropZone = document.querySelector<HTMLElement>("#drop");
if (dropZone) {
  setUp(dropZone);
}
