import type { Lobby, Seek, SeekRequest } from "#api";
import { wireOfferForm } from "../club/offer-form.ts";
import { QuickPairing } from "../club/quick-pairing.ts";
import { wireSeekLists } from "../club/seek-list.ts";
import { finishCards } from "../game/cards.ts";
import { describeTime } from "../game/words.ts";
import { announce, toast } from "../site/announce.ts";
import { ensureSession, hasSession, post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { language, t } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";
import { LiveSocket } from "../site/socket.ts";
import { playSound } from "../site/sound.ts";

type OwnSeeks = Omit<Lobby, "open">;

/** The offers that this page has seen open. One that was matched earlier is no reason to leave. */
const awaited = new Set<string>();
let own: OwnSeeks | undefined;
/** A game has begun, and its page is loading. */
let leaving = false;

const quickPairing = new QuickPairing(offer);
wireOfferForm(offer);
wireSeekLists(find("#lobby"));

const socket = new LiveSocket("/pages/lobby/socket", {
  address: () => ({ query: { lang: language } }),
  onMessage: (message) => {
    if (message.type === "own") {
      showOwnSeeks(message);
    } else {
      showList(message.list);
      finishCards();
    }
  },
  onConnection: (connected) => {
    setText(find("#lobby-offline"), connected ? "" : t("site.unreachable"));
  },
});

async function offer(request: SeekRequest): Promise<void> {
  if (leaving) {
    return;
  }
  if (!hasSession()) {
    await ensureSession();
    socket.reconnect();
  }
  const seek = await post("/seeks", { body: request });
  awaited.add(seek.id);
  // The socket may have brought the answer before this reply came.
  followMatch([seek, ...(own?.mine ?? [])]);
  if (seek.status === "open") {
    toast(t("club.lobby.offered"));
  }
}

function showOwnSeeks(next: OwnSeeks): void {
  const known = new Set(own?.challenges.map((seek) => seek.id));
  const challenge = own && next.challenges.find((seek) => !known.has(seek.id));
  if (challenge) {
    const time = describeTime(challenge.clock);
    announce(t("club.lobby.challenged", { Name: challenge.owner.name, Time: time }));
    playSound("move");
  }
  own = next;
  for (const seek of next.mine.filter((each) => each.status === "open")) {
    awaited.add(seek.id);
  }
  quickPairing.show(next.mine);
  find("#lobby").dataset.ready = "true";
  followMatch(next.mine);
}

function followMatch(seeks: Seek[]): void {
  const match = seeks.find((seek) => seek.game && awaited.has(seek.id));
  if (match) {
    awaited.delete(match.id);
    playSound("move");
    leaving = true;
    void leaveFor(`/game/${match.game}`).then(() => {
      leaving = false;
    });
  }
}
