// What only an arbiter can do about the people in an event.

import type { TournamentByeWish } from "#api";
import type { Fields } from "../club/form.ts";
import { toast } from "../site/announce.ts";
import { del, patch, post, put } from "../site/api.ts";
import { t } from "../site/i18n.ts";
import type { Action } from "./controls.ts";

export function entryActions(id: string): Record<string, Action> {
  const entrant = (values: Fields) => ({ id, entrant: Number(values.entrant) });
  const pair = (first = "", second = "") => ({ id, first: Number(first), second: Number(second) });

  return {
    "add-players": async ({ text, tieMembers }, form) => {
      const body = { text, tieMembers: tieMembers !== undefined };
      const { entrants } = await post("/tournaments/{id}/entrants", { path: { id }, body });
      const repeated = entrants.filter(({ status }) => status === "already-there");
      const added = t("events.add.added", { Count: entrants.length - repeated.length });
      const passed = t("events.add.repeated", { Count: repeated.length });
      toast(repeated.length > 0 ? `${added} ${passed}` : added);
      reset(form);
      form.closest("dialog")?.close();
    },
    rename: async (values, form) => {
      const body = { name: values.shownName, rating: Number(values.rating) };
      await patch("/tournaments/{id}/entrants/{entrant}", { path: entrant(values), body });
      form.closest("details")?.removeAttribute("open");
    },
    tie: (values) =>
      post("/tournaments/{id}/entrants/{entrant}/tie", {
        path: entrant(values),
        body: { member: values.member ?? "" },
      }),
    "give-bye": (values) =>
      put("/tournaments/{id}/entrants/{entrant}/byes/{round}", {
        path: { ...entrant(values), round: Number(values.round) },
        body: { outcome: values.outcome as TournamentByeWish["outcome"] },
      }),

    avoid: ({ entrant, other }) =>
      put("/tournaments/{id}/avoids/{first}/{second}", { path: pair(entrant, other) }),
    allow: ({ entrant, value }) =>
      del("/tournaments/{id}/avoids/{first}/{second}", { path: pair(entrant, value) }),

    "add-arbiter": async ({ member = "" }, form) => {
      await put("/tournaments/{id}/arbiters/{name}", { path: { id, name: member } });
      reset(form);
    },
    "remove-arbiter": ({ value = "" }) =>
      del("/tournaments/{id}/arbiters/{name}", { path: { id, name: value } }),
  };
}

function reset(form: HTMLElement): void {
  (form as HTMLFormElement).reset();
}
