// The form that starts a game, and the board beside it that previews the start.

import type { NewGame, TimeControl } from "#api";
import { type Color, fenAfter, opposite, startFEN } from "../board/position.ts";
import { readClockFields, showGroups } from "../game/terms-form.ts";
import { describeTime } from "../game/words.ts";
import { chosenRung, introduceChosen, nextRung } from "../ladder/chooser.ts";
import { strengthOf } from "../ladder/opponents.ts";
import { errorText } from "../site/announce.ts";
import { ensureSession, post } from "../site/api.ts";
import { createBoard } from "../site/board.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { refusalMarks } from "../site/refusal.ts";
import { readStored, store } from "../site/storage.ts";

const storageKey = "new-game";
// A handicap or position is for one game, so it is not among these.
const rememberedFields = ["opponent", "level", "side", "clock", "rules"];
const customClockFields = ["minutes", "increment", "moveLimit"];
const placementPattern = /^([1-9a-z]+\/){9}[1-9a-z]+(\s|$)/i;
const movePattern = /\b[a-i]\d[a-i]\d\b/g;

const form = find<HTMLFormElement>("#new-game");
// It is there only if the site has external engines.
const engineChooser = form.querySelector<HTMLSelectElement>('select[name="engine"]');
const problem = find("#new-game-problem");
const preview = createBoard(find("#preview"), {}, { viewOnly: true });

function field(name: string): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

function chosenOption(name: string): HTMLOptionElement {
  return find(`select[name="${name}"] option:checked`, form);
}

function clockOf(choice: string): TimeControl | undefined {
  if (choice === "custom") {
    return readClockFields(form);
  }
  const parameters = [...new URLSearchParams(choice)];
  const settings = parameters.map(([name, value]) => [name, Number(value)]);
  return settings.length > 0 ? Object.fromEntries(settings) : undefined;
}

function mySide(): Color {
  return field("opponent").value !== "self" && field("side").value === "black" ? "black" : "red";
}

function handicapGiver(): Color {
  if (field("opponent").value === "self") {
    return "red";
  }
  return field("giver").value === "me" ? mySide() : opposite(mySide());
}

function computerTerms(): Pick<NewGame, "engine" | "fullStrength" | "level"> {
  if (engineChooser?.value) {
    return { engine: engineChooser.value };
  }
  return strengthOf(chosenRung());
}

function request(): NewGame {
  const opponent = field("opponent").value as NewGame["opponent"];
  const start = field("start").value;
  const handicap = start === "" || start === "fen" ? undefined : (start as NewGame["handicap"]);
  let side = field("side").value as NewGame["side"];
  // The giver is named by colour, so with a handicap the lot is drawn here.
  let giver = handicapGiver();
  if (handicap && side === "random" && opponent !== "self") {
    side = Math.random() < 0.5 ? "red" : "black";
    giver = side === "red" ? giver : opposite(giver);
  }
  return {
    opponent,
    side: opponent === "self" ? undefined : side,
    ...(opponent === "computer" ? computerTerms() : {}),
    rules: field("rules").value as NewGame["rules"],
    clock: clockOf(field("clock").value),
    fen: start === "fen" ? field("fen").value : undefined,
    handicap,
    handicapGiver: handicap && giver,
  };
}

function previewFEN(): string {
  // This folds the full-width forms that Chinese keyboards type, as the server does.
  const typed = field("fen").value.normalize("NFKC").trim();
  if (field("start").value !== "fen" || !placementPattern.test(typed)) {
    return chosenOption("start").dataset[handicapGiver()] ?? startFEN;
  }
  const [position = "", moves = ""] = typed.split(/\smoves\b/i);
  // Some programs write the horse as H and the elephant as E.
  const letters: Record<string, string> = { h: "n", H: "N", e: "b", E: "B" };
  let fen = position.replace(/[he]/gi, (letter) => letters[letter] ?? letter);
  for (const move of moves.toLowerCase().replaceAll("-", "").match(movePattern) ?? []) {
    fen = fenAfter(fen, move);
  }
  return fen;
}

function draw(): void {
  const opponent = field("opponent").value;
  const start = field("start").value;
  showGroups(form, {
    engine: opponent === "computer",
    level: opponent === "computer" && !engineChooser?.value,
    side: opponent !== "self",
    custom: field("clock").value === "custom",
    fen: start === "fen",
    giver: start !== "" && start !== "fen" && opponent !== "self",
  });
  introduceChosen();
  setText(find("#rules-summary"), chosenOption("rules").dataset.summary ?? "");
  setText(find("#start-game"), t(`home.start.${opponent}`));
  setText(problem, "");
  find("#preview").classList.toggle("unusual", start !== "");
  preview.set({ fen: previewFEN(), orientation: mySide(), marks: [] });
}

async function start(): Promise<void> {
  try {
    await ensureSession();
    const game = await post("/games", { body: request() });
    remember();
    location.assign(`/game/${game.id}`);
  } catch (error) {
    setText(problem, errorText(error));
    preview.set({ marks: refusalMarks(error) });
    find<HTMLButtonElement>("#start-game").disabled = false;
  }
}

function remember(): void {
  const names = [...rememberedFields, ...customClockFields, ...(engineChooser ? ["engine"] : [])];
  const choices = new URLSearchParams(names.map((name) => [name, field(name).value]));
  choices.set("nextRung", nextRung());
  store(storageKey, choices.toString());
}

/** Fills the form from the last game's choices, and then from the address. */
function prefill(): void {
  const address = new URLSearchParams(location.search);
  if (address.has("fen")) {
    address.set("start", "fen");
  }
  if (address.has("level") && !address.has("engine")) {
    address.set("engine", "");
  }
  const remembered = new URLSearchParams(readStored(storageKey) ?? "");
  // Whoever has climbed the ladder since then is offered their next opponent.
  if ((remembered.get("nextRung") ?? nextRung()) !== nextRung()) {
    remembered.delete("level");
  }
  for (const [name, value] of [...remembered, ...address]) {
    const control = form.elements.namedItem(name) as HTMLInputElement | null;
    if (control) {
      control.value = value;
    }
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
      control.selectedIndex = 0;
    }
  }
  const unusual = field("start").value !== "" || chosenOption("rules").index > 0;
  find<HTMLDetailsElement>("details", form).open = unusual;
}

for (const option of findAll<HTMLOptionElement>('select[name="clock"] option:empty', form)) {
  option.text = describeTime(clockOf(option.value));
}
prefill();
draw();
form.addEventListener("input", draw);
const button = find<HTMLButtonElement>("#start-game");
form.addEventListener("submit", (event) => {
  event.preventDefault();
  button.disabled = true;
  void start();
});
// Also fires when the back button restores the page as it was left.
addEventListener("pageshow", () => {
  button.disabled = false;
});
