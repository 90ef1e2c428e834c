// The dialog that offers a game on any terms, to anyone or to one member.

import type { SeekRequest, TimeControl } from "#api";
import { readClockFields, showGroups } from "../game/terms-form.ts";
import { isMember } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { type Fields, fieldsOf, onSubmit } from "./form.ts";
import { suggestMembers } from "./member-search.ts";

const dialog = find<HTMLDialogElement>("#offer-dialog");
const form = find<HTMLFormElement>("#offer");
const opponent = find<HTMLInputElement>('[name="opponent"]', form);
const rated = find<HTMLInputElement>('[name="rated"]', form);

export function wireOfferForm(offer: (request: SeekRequest) => Promise<void>): void {
  suggestMembers(opponent);
  rated.checked = isMember();
  form.addEventListener("input", draw);
  onSubmit(form, async (fields) => {
    await offer(requestFrom(fields));
    dialog.close();
  });
  find("#open-offer").addEventListener("click", () => open(undefined));
  find("#open-challenge").addEventListener("click", () => open(""));

  const challenged = new URLSearchParams(location.search).get("challenge");
  if (challenged) {
    history.replaceState(null, "", location.pathname);
    open(challenged);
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
  const { pace, handicap } = fieldsOf(form);
  showGroups(form, { live: pace === "live", turns: pace === "turns", giver: Boolean(handicap) });
  const obstacle = obstacleToRating(pace, handicap);
  rated.disabled = obstacle !== "";
  // The wish is remembered under the dash, for when the obstacle is gone.
  rated.indeterminate = rated.disabled && rated.checked;
  setText(find("#rated-help"), obstacle);
}

function obstacleToRating(pace?: string, handicap?: string): string {
  if (!isMember()) {
    return t("club.lobby.sign_in_to_rate");
  }
  if (pace === "none") {
    return t("club.problem.rated-untimed");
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
  };
}

function clockFrom({ pace, days }: Fields): TimeControl | undefined {
  if (pace === "live") {
    return readClockFields(form);
  }
  return pace === "turns" ? { days: Number(days) } : undefined;
}
