// How the game stands, and all that the viewer should know now. No note hides another.

import { opposite } from "../board/position.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { setTitle } from "../site/title.ts";
import type { GameBoard } from "./game-board.ts";
import { holidayNote } from "./holidays.ts";
import type { LiveGame } from "./live-game.ts";
import { drawOffers, offersDeclined, offersReceived } from "./offers.ts";
import { describeResult, isOver } from "./words.ts";

/** The panel takes the first of these that any of its notes has, and is otherwise plain. */
const tones = ["error", "warn", "ask", "over"] as const;

interface Note {
  text: string;
  tone?: (typeof tones)[number];
}

export function drawStatus(game: LiveGame, board: GameBoard, opponentLeft: boolean): void {
  const panel = find("#status");
  const mayClaim = opponentLeft && game.connected && !isOver(game.state);
  const notes = currentNotes(game, board, mayClaim);
  // A refusal needs the room of a headline that says only whose turn it is.
  const givesWay = board.remark?.refusal && !game.state.check && !isOver(game.state);
  setText(find(".headline", panel), givesWay ? "" : headline(game));
  for (const [name, note] of Object.entries(notes)) {
    setText(find(`[data-note="${name}"]`, panel), note?.text ?? "");
  }
  find('[data-action="claim"]', panel).hidden = !mayClaim;
  // A phone has no room for the link beside a warning that shares the panel.
  const crowded = !isOver(game.state) && Boolean(board.remark || game.state.offers);
  find("#arbiter-link").hidden = crowded || !mayAskArbiter(game);
  drawOffers(game);

  const present = Object.values(notes).map((note) => note?.tone);
  if (board.asking || offersReceived(game.state, game.side).length > 0) {
    present.push("ask");
  }
  panel.dataset.tone = tones.find((tone) => present.includes(tone)) ?? "plain";
  setTitle(headline(game));
}

function headline(game: LiveGame): string {
  const { state, players } = game;
  if (isOver(state)) {
    return describeResult(state, players.you);
  }
  if (state.status === "waiting") {
    return t("table.waiting");
  }
  const turn = game.pending ? opposite(state.turn) : state.turn;
  const text = players.you === turn ? t("table.your_turn") : t(`table.to_move.${turn}`);
  return state.check && !game.pending ? `${t("table.check")} ${text}` : text;
}

/** The notes by their `data-note`. */
function currentNotes(game: LiveGame, board: GameBoard, mayClaim: boolean) {
  const { state, side } = game;
  const { remark } = board;
  const inPlay = !isOver(state);
  const declined = offersDeclined(state, side).map((offer) => t(`table.declined.${offer}`));
  const mayLose = state.losing && game.can("move");
  return {
    connection: note(inPlay && !game.connected && t("table.reconnecting"), "warn"),
    ending: note(state.ending?.text, "over"),
    "first-move": note(owesFirstMove(game) && t("table.event.first_move"), "ask"),
    holiday: note(holidayNote(game)),
    engine: note(state.engineTrouble?.text, "warn"),
    warning: note(state.warning?.text ?? (mayLose && t("table.losing.some")), "warn"),
    left: note(mayClaim && t("table.left"), "ask"),
    declined: note(declined.join(" "), inPlay ? "warn" : "over"),
    remark: note(remark?.text, remark?.refusal ? "error" : "ask"),
    browsing: note(inPlay && board.shownPly < state.ply && t("table.browsing")),
  };
}

/** The arbiter's page shows threats, which is help while the game goes on. */
function mayAskArbiter({ terms, state, side }: LiveGame): boolean {
  if (isOver(state)) {
    return state.ending?.firstPly !== undefined && state.reason !== "move-limit";
  }
  return state.warning !== undefined && (terms.permissions.engineHelp || side === undefined);
}

function owesFirstMove(game: LiveGame): boolean {
  const { terms, state } = game;
  const forfeits = terms.permissions.noShow === "forfeit" && state.clocks !== undefined;
  return forfeits && state.ply < 2 && game.can("move") && !game.pending;
}

function note(text: string | false | undefined, tone?: Note["tone"]): Note | undefined {
  return text ? { text, tone } : undefined;
}
