import { type Fields, fieldsOf } from "../club/form.ts";
import { readSettings, showStart } from "../events/settings.ts";
import { TieBreakOrder } from "../events/tie-break-order.ts";
import { showGroups } from "../game/terms-form.ts";
import { errorText } from "../site/announce.ts";
import { patch, post } from "../site/api.ts";
import { leaveFor, whileBusy } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";

const form = find<HTMLFormElement>("#event-form");
const saveButton = find<HTMLButtonElement>("#save-event");
const alert = find('[role="alert"]', form);
const usualTieBreaks: Record<string, string[]> = JSON.parse(form.dataset.usual ?? "");
const tieBreaks = new TieBreakOrder(find("#tie-breaks"));

let before = fieldsOf(form);
showStart(form);
fitFields();

form.addEventListener("change", () => {
  const fields = fieldsOf(form);
  if (fields.format !== before.format) {
    tieBreaks.suggest(usualTieBreaks[fields.format ?? ""] ?? []);
  }
  // A bye scores as a win, unless the organiser has said otherwise.
  if (fields.win !== before.win && field("bye").value === before.win) {
    field("bye").value = fields.win ?? "";
  }
  before = fields;
  fitFields();
});

// The browser cannot point at a field that is folded away.
form.addEventListener(
  "invalid",
  (event) => (event.target as Element).closest("details")?.setAttribute("open", ""),
  { capture: true },
);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  setText(alert, "");
  await whileBusy(saveButton, save).catch((error) => setText(alert, errorText(error)));
});
saveButton.disabled = false;

async function save(): Promise<void> {
  const { id } = form.dataset;
  const body = readSettings(form);
  const saved = id
    ? await patch("/tournaments/{id}", { path: { id }, body })
    : await post("/tournaments", { body });
  await leaveFor(`/events/${saved.id}`, "replace");
}

function field(name: string): HTMLInputElement {
  return find(`[name="${name}"]`, form);
}

/** Shows the fields that go with the choices so far. */
function fitFields(): void {
  fitPaces(fieldsOf(form));
  const { format = "", venue = "", pace = "", automatic } = fieldsOf(form);
  const inRounds = format === "swiss" || format === "round-robin";
  showGroups(form, {
    [format]: true,
    [venue]: true,
    [pace]: true,
    rounds: inRounds,
    "automatic-rounds": inRounds && automatic !== undefined,
    "all-at-once": format === "round-robin" && (venue === "real-boards" || pace === "turns"),
  });
}

/** A game on the site needs a clock, and an arena cannot wait days for a move. */
function fitPaces({ format, venue }: Fields): void {
  const pace = (value: string) => find<HTMLInputElement>(`[name="pace"][value="${value}"]`, form);
  const allowed = { none: venue === "real-boards", turns: format !== "arena" };
  for (const [value, isAllowed] of Object.entries(allowed)) {
    pace(value).closest("label")?.toggleAttribute("hidden", !isAllowed);
    if (pace(value).checked && !isAllowed) {
      pace("live").checked = true;
    }
  }
}
