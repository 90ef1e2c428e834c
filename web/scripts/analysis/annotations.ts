// The card that edits the current move: its comment, its mark, and its place in the tree.

import { setAria } from "../site/aria.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { Study } from "./study.ts";
import { branchesTo, countMoves, placeAt, placeOf } from "./tree.ts";
import { numbered } from "./words.ts";

/** Glyphs up to this one judge the move, and a move has only one of them. */
const lastJudgement = 6;

export function wireAnnotations(study: Study): void {
  for (const name of ["intro", "comment"] as const) {
    const field = find<HTMLTextAreaElement>(`#${name}`);
    field.addEventListener("input", () => {
      study.current[name] = field.value;
      study.edited({ typing: true });
    });
    study.on(["place"], () => {
      field.value = study.current[name];
      field.hidden = name === "intro" && field.value === "";
    });
  }
  for (const button of findAll("#glyphs button")) {
    button.addEventListener("click", () => toggleGlyph(study, Number(button.dataset.glyph)));
  }
  find("#promote").addEventListener("click", () => promote(study));
  find("#make-main").addEventListener("click", () => makeMain(study));
  find("#delete-move").addEventListener("click", () => deleteMove(study));
  study.on(["place", "tree"], () => draw(study));
}

function draw({ current }: Study): void {
  const atStart = current.parent === undefined;
  setText(find("#annotated"), atStart ? t("table.step.first") : numbered(current));
  for (const button of findAll<HTMLButtonElement>("#glyphs button")) {
    setAria(button, "pressed", current.glyphs.includes(Number(button.dataset.glyph)));
    button.disabled = atStart;
  }
  const onMainLine = branchesTo(current).length === 0;
  setAria(find("#promote"), "disabled", onMainLine);
  setAria(find("#make-main"), "disabled", onMainLine);
  setAria(find("#delete-move"), "disabled", atStart);
}

function toggleGlyph(study: Study, glyph: number): void {
  const node = study.current;
  const others = node.glyphs.filter((each) => each > lastJudgement);
  node.glyphs = node.glyphs.includes(glyph) ? others : [glyph, ...others];
  study.edited();
}

function promote(study: Study): void {
  const branch = branchesTo(study.current).at(-1);
  if (branch) {
    placeAt(branch, placeOf(branch) - 1);
    study.edited();
  }
}

function makeMain(study: Study): void {
  const branches = branchesTo(study.current);
  for (const branch of branches) {
    placeAt(branch, 0);
  }
  if (branches.length > 0) {
    study.edited();
  }
}

/** Deletes the current move and all after it, asking first unless that is one bare move. */
export async function deleteMove(study: Study): Promise<void> {
  const node = study.current;
  if (!node.parent) {
    return;
  }
  const question = t("analysis.edit.confirm_delete", {
    Count: countMoves(node),
    Move: numbered(node),
  });
  const bare = node.children.length === 0 && node.comment === "";
  if (bare || (await confirmAction(question, t("analysis.delete")))) {
    study.tree.remove(node);
    study.go(node.parent);
    study.edited();
  }
}
