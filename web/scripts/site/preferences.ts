// The visitor's choices. They live in cookies, so the server renders each page with them, and
// it writes the values in force, defaults included, into the root element's data attributes.

export interface Preferences {
  /** "auto" is wood, or high contrast if the system asks for that. */
  boardTheme: "auto" | "wood" | "jade" | "contrast";
  pieces: "traditional" | "simplified" | "pictures";
  notation: "wxf" | "chinese" | "traditional" | "vietnamese" | "algebraic" | "winboard" | "iccs";
  theme: "system" | "light" | "dark";
  sound: "on" | "off";
  threats: "on" | "off";
  /** "slow" is for turn-based games only. */
  confirm: "off" | "slow" | "on";
}

const secondsInYear = 365 * 24 * 60 * 60;
const changes = new EventTarget();

export function preference<Name extends keyof Preferences>(name: Name): Preferences[Name] {
  return document.documentElement.dataset[name] as Preferences[Name];
}

export function setPreference<Name extends keyof Preferences>(
  name: Name,
  value: Preferences[Name],
): void {
  remember(name, value);
  document.documentElement.dataset[name] = value;
  changes.dispatchEvent(new Event(name));
}

/** Calls the listener after each change of a preference, until the signal aborts. */
export function onPreference(
  name: keyof Preferences,
  listener: () => void,
  signal?: AbortSignal,
): void {
  changes.addEventListener(name, listener, { signal });
}

/** Loads the page again in another language. */
export function setLanguage(tag: string): void {
  remember("lang", tag);
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  location.reload();
}

/** Returns the name of the device's time zone. */
export function timeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** Tells the server the time zone, by which it knows what day it is for the visitor. */
export function rememberTimeZone(): void {
  remember("zone", timeZone());
}

function remember(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a club's laptop lacks
  document.cookie = `${name}=${value}; path=/; max-age=${secondsInYear}; samesite=lax`;
}
