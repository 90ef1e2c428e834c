// Translated text. The layout loads the catalogue of the page's language before any other script.

type Message = string | Partial<Record<Intl.LDMLPluralRule, string>>;

declare global {
  var chuheMessages: Record<string, Message>;
}

export const language = document.documentElement.lang;

/** Whether readers of the page's language know Chinese characters. */
export const readsChinese = document.documentElement.dataset.readsChinese === "true";

const pluralRules = new Intl.PluralRules(language);
const placeholder = /\{\{\.(\w+)\}\}/g;

/** Returns a message with its placeholders filled in. `Count` selects the plural form. */
export function t(id: string, values: Record<string, string | number> = {}): string {
  const message = globalThis.chuheMessages[id] ?? id;
  const text =
    typeof message === "string"
      ? message
      : (message[pluralRules.select(Number(values.Count))] ?? message.other ?? id);
  return text.replace(placeholder, (whole, name: string) => String(values[name] ?? whole));
}

/** Reports whether the catalogue holds a message. */
export function hasMessage(id: string): boolean {
  return id in globalThis.chuheMessages;
}

export function formatNumber(value: number): string {
  return value.toLocaleString(language);
}

/** Formats a share between 0 and 1 as a percentage. */
export function formatPercent(share: number, decimals = 0): string {
  return share.toLocaleString(language, { style: "percent", maximumFractionDigits: decimals });
}

export function formatDate(date: Date | string): string {
  return new Date(date).toLocaleDateString(language, { dateStyle: "medium" });
}
