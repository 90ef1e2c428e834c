// The buttons and the field for typed moves.

import { keepInQuery } from "../site/address.ts";
import { toastError } from "../site/announce.ts";
import { ensureSession } from "../site/api.ts";
import { isAria, setAria } from "../site/aria.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, findAll } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { wireKeys } from "../site/keys.ts";
import { showTypingHelp } from "../site/typing-help.ts";
import type { GameBoard } from "./game-board.ts";
import type { Action, Command, LiveGame, Offer } from "./live-game.ts";
import { offersMade } from "./offers.ts";
import { isOver } from "./words.ts";

export function wireControls(game: LiveGame, board: GameBoard): void {
  const confirmed = async (command: Command, question: string, action: string) => {
    if (await confirmAction(question, action)) {
      await game.command(command);
    }
  };
  const actions: Record<string, () => Promise<void>> = {
    flip: async () => board.flip(),
    hint: () => board.hint(),
    takeback: () => {
      // Or a reply that is on its way would set it off, and that move be the one taken back.
      board.cancelPremove();
      return game.command("takeback");
    },
    abort: () => game.command("abort"),
    rematch: () => game.command("rematch"),
    claim: () => game.command("claim"),
    draw: () => confirmed("draw", t("table.confirm.draw"), t("table.draw")),
    resign: () => confirmed("resign", t("table.confirm.resign"), t("table.resign")),
    join: async () => {
      await ensureSession();
      await game.command("join");
      // The link may have been copied from an address that shows the inviter's side.
      keepInQuery({ side: "" });
      // The socket, and all that it has sent, is still a spectator's.
      location.reload();
    },
  };

  for (const [name, act] of Object.entries(actions)) {
    wireButton(find(`#game [data-action="${name}"]`), act);
  }
  for (const row of findAll("[data-offer]")) {
    for (const button of findAll("[data-answer]", row)) {
      const decline = button.dataset.answer !== "accept";
      wireButton(button, () => game.command(row.dataset.offer as Offer, { decline }));
    }
  }
  wireTypedMoves(board);
  wireShortcuts(board);
}

/** Unlike `onPress`, this leaves `aria-disabled` to the state of the game. */
function wireButton(button: HTMLElement, act: () => Promise<void>): void {
  button.addEventListener("click", async () => {
    if (isAria(button, "disabled") || isAria(button, "busy")) {
      return;
    }
    setAria(button, "busy", true);
    await act().catch(toastError);
    setAria(button, "busy", false);
  });
}

function wireTypedMoves(board: GameBoard): void {
  const field = find<HTMLInputElement>("#typed-move input");
  showTypingHelp();
  find("#typed-move").addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = "";
    // Refused text comes back to be mended, unless the next move is being typed already.
    if (text !== "" && !(await board.type(text)) && field.value === "") {
      field.value = text;
      field.select();
    }
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      field.blur();
    }
  });
}

function wireShortcuts(board: GameBoard): void {
  wireKeys({
    f: () => board.flip(),
    b: () => find("#board").focus(),
    m: () => find("#typed-move input").focus(),
    "?": () => find<HTMLDialogElement>("#keys").showModal(),
  });
}

/** Shows the controls of this stage of the game. Within a stage they only dim, so none moves. */
export function drawControls(game: LiveGame, blocked: boolean): void {
  const { state, terms, side } = game;
  const over = isOver(state);
  const inPlay = side !== undefined && !over;
  const shown: Record<string, boolean> = {
    hint: inPlay && terms.permissions.hints,
    takeback: inPlay && terms.permissions.takebacks,
    draw: inPlay,
    abort: game.can("abort"),
    resign: inPlay && !game.can("abort"),
    rematch: game.can("rematch") && !blocked,
  };
  for (const [action, visible] of Object.entries(shown)) {
    const button = find(`#controls [data-action="${action}"]`);
    button.hidden = !visible;
    const offered = offersMade(state, side).includes(action as Offer);
    setAria(button, "disabled", !game.can(action as Action) || offered);
  }
  find("#typed-move").hidden = !inPlay;
  find("#review-link").hidden = state.status !== "finished" || state.ply === 0;
  find("#new-game-link, #event-link").hidden = !over;
  for (const link of findAll("#record-link")) {
    link.hidden = state.ply === 0;
  }
  const rematch = find<HTMLAnchorElement>("#rematch-link");
  rematch.hidden = !state.rematch;
  rematch.href = `/game/${state.rematch ?? ""}`;
}
