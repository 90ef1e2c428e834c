// What a player can do about their own entry and boards. An arbiter can do the same to any entry.

import type { TournamentEntrantChange, TournamentReport } from "#api";
import type { Fields } from "../club/form.ts";
import { del, patch, post, put } from "../site/api.ts";
import type { Action } from "./controls.ts";

export function playerActions(id: string): Record<string, Action> {
  const entrant = (values: Fields) => ({ id, entrant: Number(values.entrant) });
  const bye = (values: Fields) => ({ ...entrant(values), round: Number(values.round) });
  const board = (values: Fields) => ({ id, board: Number(values.board) });
  const change = (values: Fields, body: TournamentEntrantChange) =>
    patch("/tournaments/{id}/entrants/{entrant}", { path: entrant(values), body });

  return {
    join: ({ shownName }) =>
      post("/tournaments/{id}/join", { path: { id }, body: { name: shownName } }),
    "checked-in": (values) => change(values, { checkedIn: values.value === "true" }),
    "by-phone": (values) => change(values, { byPhone: values.value === "true" }),
    withdrawn: (values) => change(values, { withdrawn: values.value === "true" }),
    remove: (values) => del("/tournaments/{id}/entrants/{entrant}", { path: entrant(values) }),

    "ask-bye": (values) =>
      put("/tournaments/{id}/entrants/{entrant}/byes/{round}", {
        path: bye(values),
        body: { outcome: "half-bye" },
      }),
    "remove-bye": (values) =>
      del("/tournaments/{id}/entrants/{entrant}/byes/{round}", { path: bye(values) }),

    report: (values) =>
      put("/tournaments/{id}/boards/{board}/report", {
        path: board(values),
        body: { result: values.value as TournamentReport["result"] },
      }),
    retract: (values) => del("/tournaments/{id}/boards/{board}/report", { path: board(values) }),

    challenge: (values) =>
      post("/tournaments/{id}/challenges", {
        path: { id },
        body: { opponent: Number(values.entrant) },
      }),
    accept: (values) => post("/tournaments/{id}/boards/{board}/accept", { path: board(values) }),
    decline: (values) => post("/tournaments/{id}/boards/{board}/decline", { path: board(values) }),
  };
}
