// Runs on every page: the menu, dialogs, the visitor's events and the preferences form.

import { wireSignOut } from "./club/sign-out.ts";
import { lookAfterDevice } from "./device/start.ts";
import { watchNews } from "./inbox/news.ts";
import { handOverStoredProgress } from "./lessons/stored.ts";
import { spriteURL } from "./site/board-art.ts";
import { wireDialogs } from "./site/dialog.ts";
import { find, findAll } from "./site/dom.ts";
import { ignoreDoublePresses } from "./site/double-press.ts";
import { listenForEvents } from "./site/events.ts";
import { wireMenu } from "./site/menu.ts";
import {
  onPreference,
  type Preferences,
  preference,
  rememberTimeZone,
  setLanguage,
  setPreference,
} from "./site/preferences.ts";
import { playSound, unlockSound } from "./site/sound.ts";

rememberTimeZone();
ignoreDoublePresses();
wireMenu();
wireDialogs();
listenForEvents();
unlockSound();
watchNews();
wireSignOut();
lookAfterDevice();
handOverStoredProgress();

find("#preferences").addEventListener("change", (event) => {
  const field = event.target as HTMLInputElement;
  if (field.name === "lang") {
    setLanguage(field.value);
    return;
  }
  const value = field.type === "checkbox" && !field.checked ? "off" : field.value;
  setPreference(field.name as keyof Preferences, value as Preferences[keyof Preferences]);
});

// Until a board is chosen, the styles follow the system by this same query. Tick the one in force.
const wantsContrast = matchMedia("(prefers-contrast: more), (forced-colors: active)");

function tickAutomaticBoard(): void {
  if (preference("boardTheme") === "auto") {
    const board = wantsContrast.matches ? "contrast" : "wood";
    find<HTMLInputElement>(`#preferences [name=boardTheme][value=${board}]`).checked = true;
  }
}

tickAutomaticBoard();
wantsContrast.addEventListener("change", tickAutomaticBoard);

// The footer's links work without scripts too, but then drop the rest of the address.
for (const link of findAll("a[data-language]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    setLanguage(link.dataset.language ?? "");
  });
}

onPreference("sound", () => playSound("move"));

onPreference("pieces", () => {
  for (const use of findAll<SVGUseElement>("use[data-piece]")) {
    use.setAttribute("href", spriteURL(`${preference("pieces")}-${use.dataset.piece}`));
  }
});
