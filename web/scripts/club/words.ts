import { hasMessage, language, t } from "../site/i18n.ts";

/** Names how a game ended, whether by the rules or by the players, the clock or the organiser. */
export function describeReason(reason: string): string {
  const byRules = `rules.reason.${reason}`;
  return hasMessage(byRules) ? t(byRules) : t(`club.reason.${reason}`);
}

export function formatMoment(date: string): string {
  return new Date(date).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}
