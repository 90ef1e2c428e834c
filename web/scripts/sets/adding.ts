// Adds puzzles or files to a set, and reports what came of it.

import type { CoachAdded, CoachPuzzleChoice } from "#api";
import { onSubmit } from "../club/form.ts";
import { errorText, toastError } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { find, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { ItemList } from "./item-list.ts";

export function wireAdding(set: string, list: ItemList): void {
  const ways = find<HTMLDialogElement>("#add");
  const chooser = find<HTMLInputElement>("#file");

  find("#from-puzzles").addEventListener("click", () => ways.close());
  onSubmit(find<HTMLFormElement>("#puzzle-choice"), async ({ theme, difficulty, count }) => {
    const body = { theme, difficulty, count: Number(count) } as CoachPuzzleChoice;
    const result = await post("/coach/sets/{set}/puzzles", { path: { set }, body });
    find<HTMLDialogElement>("#puzzles").close();
    report(result);
    list.refresh().catch(toastError);
  });

  find("#from-file").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    ways.close();
    find("#report").className = "notice";
    find("#report").replaceChildren(t("sets.file.reading"));
    report(await addFiles(set, files));
    list.refresh().catch(toastError);
  });
}

/** A file that fails does not stop the others. */
async function addFiles(set: string, files: File[]): Promise<CoachAdded> {
  const added: string[] = [];
  const problems: string[] = [];
  for (const file of files) {
    const result = await addFile(set, file).catch((error) => ({
      added: [],
      problems: [errorText(error)],
    }));
    added.push(...result.added);
    problems.push(...(result.problems ?? []).map((problem) => `${file.name}: ${problem}`));
  }
  return { added, problems };
}

async function addFile(set: string, file: File): Promise<CoachAdded> {
  const megabytes = Number(find("#set").dataset.fileMegabytes);
  if (file.size === 0) {
    throw new Error(t("analysis.problem.no-games"));
  }
  if (file.size > megabytes * 2 ** 20) {
    throw new Error(t("sets.file.too-large", { Limit: megabytes }));
  }
  const body = new Blob([file], { type: "application/octet-stream" });
  return await post("/coach/sets/{set}/file", { path: { set }, body });
}

function report({ added, problems = [] }: CoachAdded): void {
  const note = find("#report");
  note.className = `notice ${problems.length > 0 || added.length === 0 ? "warn" : "good"}`;
  const summary =
    added.length > 0 ? t("sets.add.added", { Count: added.length }) : t("sets.add.nothing");
  note.replaceChildren(html("p", {}, summary));
  if (problems.length > 0) {
    note.append(html("ul", {}, ...problems.map((problem) => html("li", {}, problem))));
  }
}
