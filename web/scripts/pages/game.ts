// The game page. Every change, from the server or the viewer, ends in one call of draw.

import { celebrate, drawAftermath, hasBeatenComputer, wireAftermath } from "../game/aftermath.ts";
import { ChatPanel } from "../game/chat.ts";
import { Clocks } from "../game/clocks.ts";
import { drawConfirmation, wireConfirmation } from "../game/confirmation.ts";
import { drawControls, wireControls } from "../game/controls.ts";
import { drawDetails, wireDetails } from "../game/details.ts";
import { watchDockSize } from "../game/dock-size.ts";
import { GameBoard } from "../game/game-board.ts";
import { drawInvitation, wireInvitation } from "../game/invitation.ts";
import type { Change, Presence } from "../game/live-game.ts";
import { LiveGame } from "../game/live-game.ts";
import { MoveList } from "../game/move-list.ts";
import { drawNextGame, watchOtherGames } from "../game/next-game.ts";
import { Notes } from "../game/notes.ts";
import { signalOffers } from "../game/offers.ts";
import { drawPlayers } from "../game/player-bars.ts";
import { drawStatus } from "../game/status.ts";
import { TrialBoard } from "../game/trial-board.ts";
import { isOver } from "../game/words.ts";
import { DepartureCard } from "../repertoire/departure.ts";
import { leaveFor } from "../site/busy.ts";
import { find } from "../site/dom.ts";
import { onPreference } from "../site/preferences.ts";
import { playSound } from "../site/sound.ts";

const page = find("#game");
let presence: Presence | undefined;
let mayClaim = false;
let claimTimer: number | undefined;
/** One player has blocked the other. A block leaves the game as it is, so only the chat tells. */
let blocked = false;

const game: LiveGame = new LiveGame(JSON.parse(page.dataset.game ?? ""), {
  onChange: changed,
  onPresence: presenceChanged,
  onRefusal: (error) => {
    board.cancelPremove(); // it was to follow the refused move
    board.refuse(error);
  },
  onChat: (latest) => {
    blocked = latest.closed ?? false;
    chat.show(latest);
    draw();
  },
  onConnection: draw,
});
const board = new GameBoard(game, draw);
const moves = new MoveList(game, board);
const clocks = new Clocks(game);
const chat = new ChatPanel(game);
const trial = new TrialBoard(game, board);
const departure = new DepartureCard();

function draw(): void {
  board.draw();
  moves.draw();
  clocks.draw();
  chat.draw();
  trial.draw();
  drawConfirmation(board);
  drawPlayers(game, board, presence);
  drawStatus(game, board, mayClaim);
  drawControls(game, blocked);
  drawInvitation(game);
  drawNextGame(game);
  drawAftermath(game);
  drawDetails(game, board, presence);
  if (game.side && game.state.status === "finished") {
    departure.show(game.terms.id);
  }
  page.dataset.status = game.state.status;
  page.dataset.ply = String(game.state.ply);
}

function changed(change: Change): void {
  const { before } = change;
  const { state } = game;
  if (state.rematch && !before.rematch && game.side) {
    void leaveFor(`/game/${state.rematch}`);
  }
  if (state.fen !== before.fen || change.takenBack) {
    board.advance(change);
    trial.followGame();
  }
  if (state.status !== before.status) {
    board.remark = undefined;
    if (hasBeatenComputer(game)) {
      celebrate();
    } else {
      playSound(isOver(state) ? "end" : "notice");
    }
  }
  signalOffers(game, before);
  draw();
  board.playPremove();
}

function presenceChanged(latest: Presence): void {
  presence = latest;
  mayClaim = latest.claimIn === 0;
  clearTimeout(claimTimer);
  if (latest.claimIn) {
    claimTimer = setTimeout(() => presenceChanged({ ...latest, claimIn: 0 }), latest.claimIn);
  }
  draw();
}

watchDockSize();
wireControls(game, board);
wireConfirmation(board);
wireInvitation();
wireAftermath(game);
wireDetails(game, board);
onPreference("notation", () => {
  board.remark = undefined; // it names points by the old labels
  game.reconnect();
});
onPreference("threats", () => game.reconnect());
onPreference("pieces", draw);
onPreference("confirm", draw);
if (game.side) {
  new Notes(game);
}
draw();
watchOtherGames(game);
