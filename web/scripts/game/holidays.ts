// Puts players' holidays into words.

import type { Holiday } from "#api";
import { formatMoment } from "../club/words.ts";
import { t } from "../site/i18n.ts";
import type { LiveGame } from "./live-game.ts";

/** Says how long a member is away, as others are told. */
export function describeAbsence({ until, automatic }: Holiday): string {
  const id = automatic ? "holiday.until_at_most" : "holiday.until";
  return t(id, { Date: formatMoment(until) });
}

/** Says how long the visitor's own clocks stand still. */
export function describeOwnHoliday({ until, automatic }: Holiday): string {
  const id = automatic ? "holiday.yours_automatic" : "holiday.yours";
  return t(id, { Date: formatMoment(until) });
}

/** Explains why the clock of the side to move stands still, if a holiday is the reason. */
export function holidayNote(game: LiveGame): string | undefined {
  const { holidays, turn } = game.state;
  const holiday = holidays?.[turn];
  if (!holiday) {
    return undefined;
  }
  return turn === game.side ? describeOwnHoliday(holiday) : describeAbsence(holiday);
}
