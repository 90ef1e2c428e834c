// The dialog that offers a game on any terms, to anyone or to one member.

import type { SeekRequest, TimeControl } from "#api";
import { readClockFields, showGroups } from "../game/terms-form.ts";
import { isMember } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { type Fields, fieldsOf, onSubmit } from "./form.ts";
import { suggestMembers } from "./member-search.ts";
import { PositionField, readPosition } from "./position-field.ts";

const dialog = find<HTMLDialogElement>("#offer-dialog");
const form = find<HTMLFormElement>("#offer");
const opponent = find<HTMLInputElement>('[name="opponent"]', form);
const rated = find<HTMLInputElement>('[name="rated"]', form);
const position = new PositionField(form);

export function wireOfferForm(offer: (request: SeekRequest) => Promise<void>): void {
  suggestMembers(opponent);
  rated.checked = isMember();
  form.addEventListener("input", draw);
  onSubmit(form, async (fields) => {
    const fen = fields.fen && (await readPosition(fields.fen));
    await offer({ ...requestFrom(fields), fen });
    dialog.close();
  });
  find("#open-offer").addEventListener("click", () => open(undefined));
  find("#open-challenge").addEventListener("click", () => open(""));

  const address = new URLSearchParams(location.search);
  if (address.get("challenge") || address.get("fen")) {
    history.replaceState(null, "", location.pathname);
    fillFrom(address);
    open(address.get("challenge") ?? "");
  }
}

/** Takes the position that the editor or the analysis board has sent, with its side and rules. */
function fillFrom(address: URLSearchParams): void {
  if (address.get("fen")) {
    address.set("start", "fen");
  }
  for (const name of ["start", "fen", "side", "rules"]) {
    const field = form.elements.namedItem(name) as HTMLInputElement;
    const usual = field.value;
    field.value = address.get(name) ?? usual;
    field.value ||= usual;
  }
}

/** Opens the dialog for a challenge to the named member, or for an offer to anyone. */
function open(challenged: string | undefined): void {
  opponent.value = challenged ?? "";
  opponent.required = challenged !== undefined;
  opponent.placeholder = opponent.required ? t("club.name") : t("club.lobby.anyone");
  draw();
  dialog.showModal();
  if (challenged === "") {
    opponent.focus();
  }
}

function draw(): void {
  const { pace, start } = fieldsOf(form);
  const handicap = start ? "" : find<HTMLSelectElement>('[name="handicap"]', form).value;
  showGroups(form, {
    live: pace === "live",
    turns: pace === "turns",
    position: Boolean(start),
    handicap: !start,
    giver: Boolean(handicap),
    range: pace !== "none" && !opponent.required && opponent.value.trim() === "",
  });
  position.draw();
  const obstacle = obstacleToRating(pace, start, handicap);
  rated.disabled = obstacle !== "";
  // The wish is remembered under the dash, for when the obstacle is gone.
  rated.indeterminate = rated.disabled && rated.checked;
  setText(find("#rated-help"), obstacle);
}

function obstacleToRating(pace?: string, start?: string, handicap?: string): string {
  if (!isMember()) {
    return t("club.lobby.sign_in_to_rate");
  }
  if (pace === "none") {
    return t("club.problem.rated-untimed");
  }
  if (start) {
    return t("people.problem.rated-position");
  }
  return handicap ? t("club.problem.rated-handicap") : "";
}

function requestFrom(fields: Fields): SeekRequest {
  // With no name the offer is open to anyone, so a challenge must not lose even a blank one.
  const name = opponent.required ? fields.opponent : fields.opponent?.trim();
  return {
    opponent: name || undefined,
    rated: "rated" in fields,
    clock: clockFrom(fields),
    side: fields.side as SeekRequest["side"],
    rules: fields.rules as SeekRequest["rules"],
    handicap: (fields.handicap || undefined) as SeekRequest["handicap"],
    handicapGiver: fields.handicapGiver as SeekRequest["handicapGiver"],
    minRating: Number(fields.minRating) || undefined,
    maxRating: Number(fields.maxRating) || undefined,
  };
}

function clockFrom({ pace, days }: Fields): TimeControl | undefined {
  if (pace === "live") {
    return readClockFields(form);
  }
  return pace === "turns" ? { days: Number(days) } : undefined;
}
