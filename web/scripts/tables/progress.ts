// Waiting for an endgame table to be built.

import { t } from "../site/i18n.ts";
import type { ServerMessage } from "../site/routes.ts";
import { LiveSocket } from "../site/socket.ts";

type TableStatus = Omit<ServerMessage<"/tables/{class}/socket">, "type">;

/** Reports how a class stands until it is no longer being built, or the result is called. */
export function followTable(name: string, onStatus: (status: TableStatus) => void): () => void {
  const socket = new LiveSocket("/tables/{class}/socket", {
    address: () => ({ path: { class: name } }),
    onMessage: (status) => {
      if (status.state !== "building") {
        socket.close();
      }
      onStatus(status);
    },
  });
  return () => socket.close();
}

/** Says why a table that was wanted is not there. */
export function waitText({ state, percent = 0 }: TableStatus): string {
  return state === "building" ? t("tables.building", { Percent: percent }) : t("tables.failed");
}
