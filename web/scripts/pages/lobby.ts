import type { Lobby, Seek, SeekRequest } from "#api";
import { updateList } from "../club/entry.ts";
import { wireOfferForm } from "../club/offer-form.ts";
import { poll } from "../club/poll.ts";
import { QuickPairing } from "../club/quick-pairing.ts";
import { drawSeeks } from "../club/seek-list.ts";
import { watchCard } from "../club/watch-card.ts";
import { gameCard } from "../game/game-card.ts";
import { describeTime } from "../game/words.ts";
import { announce, toast } from "../site/announce.ts";
import { ensureSession, get, hasSession, post } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { LiveSocket } from "../site/socket.ts";
import { playSound } from "../site/sound.ts";

const gamesPauseMilliseconds = 5000;

/** The offers that this page has seen open. One that was matched earlier is no reason to leave. */
const awaited = new Set<string>();
let lobby: Lobby | undefined;

const quickPairing = new QuickPairing(offer);
wireOfferForm(offer);

const socket = new LiveSocket("/lobby/socket", {
  onMessage: show,
  onConnection: (connected) => {
    setText(find("#lobby-offline"), connected ? "" : t("site.unreachable"));
  },
});

async function offer(request: SeekRequest): Promise<void> {
  if (!hasSession()) {
    await ensureSession();
    socket.reconnect();
  }
  const seek = await post("/seeks", { body: request });
  awaited.add(seek.id);
  // The socket may have brought the answer before this reply came.
  followMatch([seek, ...(lobby?.mine ?? [])]);
  if (seek.status === "open") {
    toast(t("club.lobby.offered"));
  }
}

function show(next: Lobby): void {
  const known = new Set(lobby?.challenges.map((seek) => seek.id));
  const challenge = lobby && next.challenges.find((seek) => !known.has(seek.id));
  if (challenge) {
    const time = describeTime(challenge.clock);
    announce(t("club.lobby.challenged", { Name: challenge.owner.name, Time: time }));
    playSound("move");
  }
  lobby = next;
  for (const seek of next.mine.filter((each) => each.status === "open")) {
    awaited.add(seek.id);
  }
  drawSeeks(next);
  quickPairing.show(next.mine);
  find("#lobby").dataset.ready = "true";
  followMatch(next.mine);
}

function followMatch(seeks: Seek[]): void {
  const match = seeks.find((seek) => seek.game && awaited.has(seek.id));
  if (match) {
    awaited.delete(match.id);
    playSound("move");
    location.assign(`/game/${match.game}`);
  }
}

async function showLiveGames(): Promise<void> {
  const { games } = await get("/lobby/games");
  updateList(find("#live-games .grid"), games, watchCard);
  find("#live-games .empty").hidden = games.length > 0;
}

async function showMyTurn(): Promise<void> {
  if (!hasSession()) {
    return;
  }
  const { games } = await get("/games", { query: { status: "my-turn", limit: 100 } });
  const againstPeople = games.filter((game) => game.opponent === "friend");
  const deadline = (game: { deadline?: string }) => Date.parse(game.deadline ?? "9999");
  againstPeople.sort((a, b) => deadline(a) - deadline(b));
  updateList(find("#my-turn .grid"), againstPeople, gameCard);
  find("#my-turn").hidden = againstPeople.length === 0;
}

poll(showLiveGames, gamesPauseMilliseconds);
poll(showMyTurn, gamesPauseMilliseconds);
