// The composer's unsaved work. It is kept in the page's entry in the browser's history, because a
// phone may drop a page without warning while its owner looks at another app.

import type { CoachItemContent } from "#api";
import { replaceEntry } from "../site/address.ts";

interface Unsaved {
  content?: CoachItemContent;
  /** The version of the stored item from which the content was made. */
  version?: number;
  /** The position that is being set up. */
  setup?: string;
}

export function readUnsaved(): Unsaved {
  return history.state ?? {};
}

export function keepUnsaved(change: Unsaved): void {
  replaceEntry({ ...readUnsaved(), ...change });
}
