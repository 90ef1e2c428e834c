// The computer's levels as characters. A rung is a level, or the one above them for full strength.

import type { GameSummary, NewGame } from "#api";
import { ensureSession, post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { t } from "../site/i18n.ts";

const topRung = 11;

export function nameOf(rung: number): string {
  return t(`ladder.names.${rung}`);
}

export function levelOf(rung: number): string {
  return rung === topRung ? t("engines.full_strength") : t("ladder.level", { Level: rung });
}

export function strengthOf(rung: number): Pick<NewGame, "fullStrength" | "level"> {
  return rung === topRung ? { fullStrength: true } : { level: rung };
}

type Terms = Pick<NewGame, "side" | "rules" | "clock" | "fen">;

/** The side, rules and clock of an earlier game. A handicap or a position was for that game alone. */
export function termsLike(game: Pick<GameSummary, "players" | "rules" | "clock">): Terms {
  const side = game.players.you === "black" ? "black" : "red";
  return { side, rules: game.rules as NewGame["rules"], clock: game.clock };
}

/** Starts a game and goes to it. Like `leaveFor`, it ends only if Back returns here. */
export async function playComputer(rung: number, terms: Terms = { side: "red" }): Promise<void> {
  await ensureSession();
  const body: NewGame = { opponent: "computer", ...strengthOf(rung), ...terms };
  const game = await post("/games", { body });
  await leaveFor(`/game/${game.id}`);
}
