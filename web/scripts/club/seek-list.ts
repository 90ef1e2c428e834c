// The buttons in lists of offers. The server draws the lists.

import { toastError } from "../site/announce.ts";
import { del, post } from "../site/api.ts";
import { leaveFor, whileBusy } from "../site/busy.ts";

const answers: Record<string, (id: string) => Promise<unknown>> = {
  accept,
  decline: (id) => post("/seeks/{id}/decline", { path: { id } }),
  cancel: cancelSeek,
};

export function wireSeekLists(lists: HTMLElement): void {
  lists.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLButtonElement>("button[data-answer]");
    const answer = answers[button?.dataset.answer ?? ""];
    if (button && answer) {
      whileBusy(button, () => answer(button.value)).catch(toastError);
    }
  });
}

export function cancelSeek(id: string): Promise<void> {
  return del("/seeks/{id}", { path: { id } });
}

async function accept(id: string): Promise<void> {
  const matched = await post("/seeks/{id}/accept", { path: { id } });
  await leaveFor(`/game/${matched.game}`);
}
