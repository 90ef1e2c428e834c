// How an arbiter takes an event through its rounds.

import type { TournamentPairing, TournamentResult } from "#api";
import type { Fields } from "../club/form.ts";
import { toast } from "../site/announce.ts";
import { ApiError, del, post, put } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { find, findAll } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { Action } from "./controls.ts";

/** `onNewStage` is called once the event has moved on, to show what is now of interest. */
export function roundActions(id: string, onNewStage: () => void): Record<string, Action> {
  const round = (values: Fields) => ({ id, round: Number(values.round) });
  const advancing =
    (action: Action): Action =>
    async (values, control) => {
      const dialog = control.closest("dialog");
      await action(values, control);
      dialog?.close();
      onNewStage();
    };

  return {
    ...resultActions(id),
    pair: advancing((values) => pairRound(id, values)),
    "start-round": advancing((values) =>
      post("/tournaments/{id}/rounds/{round}/start", { path: round(values) }),
    ),
    undo: advancing((values) =>
      post("/tournaments/{id}/rounds/{round}/undo", {
        path: round(values),
        // If the question spoke of no results, one that came meanwhile is not thrown away.
        body: { discard: values.discard === "true" },
      }),
    ),
    start: advancing(() => post("/tournaments/{id}/start", { path: { id } })),
    finish: advancing(() => post("/tournaments/{id}/finish", { path: { id } })),
    reopen: advancing(() => post("/tournaments/{id}/reopen", { path: { id } })),
    seat: ({ round, red, black, online }) =>
      post("/tournaments/{id}/boards", {
        path: { id },
        body: {
          round: Number(round),
          red: Number(red),
          black: Number(black),
          online: online === undefined ? undefined : online === "true",
        },
      }),
    delete: async () => {
      await del("/tournaments/{id}", { path: { id } });
      await leaveFor("/events", "replace");
    },
  };
}

async function pairRound(id: string, { round, start, value }: Fields): Promise<void> {
  const method = (value || undefined) as TournamentPairing["method"];
  try {
    await post("/tournaments/{id}/rounds/{round}/pair", {
      path: { id, round: Number(round) },
      body: { method, start: start === "true" },
    });
  } catch (error) {
    if (method || !(error instanceof ApiError) || error.problem.code !== "no-pairing") {
      throw error;
    }
    const waysOn = find<HTMLDialogElement>("#stuck-dialog");
    for (const button of findAll('[name="pair"]', waysOn)) {
      Object.assign(button.dataset, { round, start });
    }
    waysOn.showModal();
  }
}

function resultActions(id: string): Record<string, Action> {
  // A slip and its correction must reach the server in that order.
  const latest = new Map<number, Promise<unknown>>();
  const inTurn = (board: number, send: () => Promise<unknown>) => {
    const sent = (latest.get(board) ?? Promise.resolve()).then(send, send);
    latest.set(board, sent);
    return sent;
  };

  return {
    result: async (values) => {
      const path = { id, board: Number(values.board) };
      const result = values.value as TournamentResult["result"];
      await inTurn(path.board, () =>
        put("/tournaments/{id}/boards/{board}/result", { path, body: { result } }),
      );
      if (values.had && values.had !== result) {
        const words = { Number: values.table ?? "", Result: t(`events.result.${result}`) };
        toast(t("events.board.corrected", words));
      }
    },
    clear: (values) => {
      const path = { id, board: Number(values.board) };
      return inTurn(path.board, () => del("/tournaments/{id}/boards/{board}/result", { path }));
    },
  };
}
