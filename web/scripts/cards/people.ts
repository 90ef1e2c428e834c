// The list in which the organiser checks the names before any account is made.

import type { PlannedName } from "#api";
import { find, html } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

export function showPeople(people: PlannedName[]): void {
  const rows = people.map((person) =>
    needsRemark(person) ? remarkedRow(person) : html("li", {}, nameField(person)),
  );
  find("#people").replaceChildren(...rows);
}

/** Returns the accounts to make, and the members who get new cards. */
export function chosenPeople(form: HTMLFormElement): { names: string[]; members: string[] } {
  const data = new FormData(form);
  const filled = (field: string) => data.getAll(field).map(String).filter(isFilled);
  const members = filled("choice").filter((choice) => choice !== anotherPerson);
  return { names: filled("name"), members };
}

/** No member's name can hold this character. */
const anotherPerson = "+";

function isFilled(text: string): boolean {
  return text.trim() !== "";
}

function needsRemark({ clash, listed, name }: PlannedName): boolean {
  return clash !== undefined || listed !== name;
}

function nameField({ name, listed }: PlannedName): HTMLInputElement {
  const label = t("room.cards.account_for", { Name: listed });
  return html("input", { name: "name", value: name, "aria-label": label, maxlength: "200" });
}

function remarkedRow(person: PlannedName): HTMLElement {
  const remark = t(`room.cards.remark.${person.clash ?? "changed"}`, { Name: person.listed });
  const field = nameField(person);
  const choice = person.clash === "member" && memberChoice(person, field, remark);
  return html("li", { class: "notice warn" }, html("p", {}, remark), choice, field);
}

/** A name that a member has is most often that member, pasted again. */
function memberChoice({ member }: PlannedName, field: HTMLInputElement, label: string): Element {
  const choice = html(
    "select",
    { name: "choice", "aria-label": label },
    html("option", { value: "" }, t("room.cards.choice.skip")),
    member && html("option", { value: member }, t("room.cards.choice.replace")),
    html("option", { value: anotherPerson }, t("room.cards.choice.another")),
  );
  const showField = () => {
    field.hidden = choice.value !== anotherPerson;
    field.disabled = choice.value !== anotherPerson;
  };
  choice.addEventListener("change", showField);
  showField();
  return choice;
}
