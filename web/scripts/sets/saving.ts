// Stores the composer's item, whatever another window has done to it meanwhile.

import type { CoachItemContent } from "#api";
import { ApiError, get, post, put } from "../site/api.ts";
import { confirmAction } from "../site/dialog.ts";
import { t } from "../site/i18n.ts";

const itemRoute = "/coach/sets/{set}/items/{item}";

/** Returns the new item's ID, or none if the set has the same already. */
export async function addItem(set: string, content: CoachItemContent): Promise<string> {
  const body = { items: [content] };
  const { added } = await post("/coach/sets/{set}/items", { path: { set }, body });
  return added[0] ?? "";
}

/** Returns the item's ID, which is a new one if the item had been deleted. */
export async function replaceItem(
  path: { set: string; item: string },
  content: CoachItemContent,
  version: number,
): Promise<string> {
  try {
    return (await put(itemRoute, { path, body: { ...content, version } })).id;
  } catch (error) {
    const code = error instanceof ApiError && error.problem.code;
    if (code === "not-found") {
      return addItem(path.set, content);
    }
    if (code === "stale-item" && (await confirmOverwriting())) {
      return replaceItem(path, content, (await get(itemRoute, { path })).version);
    }
    throw error;
  }
}

function confirmOverwriting(): Promise<boolean> {
  return confirmAction(t("sets.problem.stale-item"), t("sets.compose.overwrite"));
}
