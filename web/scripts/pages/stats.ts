import type { NamedTally, Statistics, Tally } from "#api";
import { fieldsOf } from "../club/form.ts";
import { onTypingPause, suggestMembers } from "../club/member-search.ts";
import { colourChart, outcomeChart } from "../club/ring-chart.ts";
import { describeReason } from "../club/words.ts";
import { errorText } from "../site/announce.ts";
import { ApiError, get } from "../site/api.ts";
import { find, findAll, html, setText } from "../site/dom.ts";
import { formatNumber, formatPercent, t } from "../site/i18n.ts";
import { resultBar } from "../site/result-bar.ts";

const form = find<HTMLFormElement>("#filters");
const playerField = find<HTMLInputElement>('[name="player"]', form);
let latest: AbortController | undefined;
let loadedName = "";

function games({ red, draw, black }: Tally): number {
  return red + draw + black;
}

/** Returns the filters, which are the same in the page's address and the API's. */
function chosenFilters(): Record<string, string> {
  const { whose, player = "", ...others } = fieldsOf(form);
  const filters = {
    ...others,
    player: whose === "player" ? player.trim() : "",
    mine: whose === "mine" ? "true" : "",
  };
  return Object.fromEntries(Object.entries(filters).filter(([, value]) => value !== ""));
}

function prefill(): void {
  const address = new URLSearchParams(location.search);
  if (address.has("player") || address.has("mine")) {
    address.set("whose", address.has("player") ? "player" : "mine");
  }
  for (const select of findAll<HTMLSelectElement>("select", form)) {
    select.value = address.get(select.name) ?? "";
    select.selectedIndex = Math.max(select.selectedIndex, 0);
  }
  playerField.value = address.get("player") ?? "";
  find<HTMLInputElement>('[name="rated"]', form).checked = address.get("rated") === "true";
}

/** While a name is being typed, it is no error that nobody has it yet. */
async function load({ typing = false } = {}): Promise<void> {
  loadedName = playerField.value;
  const filters = chosenFilters();
  const onePlayer = fieldsOf(form).whose === "player";
  find("#player-field").hidden = !onePlayer;
  const address = new URL(location.href);
  address.search = new URLSearchParams(onePlayer ? { player: "", ...filters } : filters).toString();
  history.replaceState(null, "", address);

  latest?.abort();
  latest = new AbortController();
  const { signal } = latest;
  if (onePlayer && !filters.player) {
    showInstead("#name-wanted");
    return;
  }
  try {
    draw(await get("/stats/breakdown", { query: filters, signal }));
  } catch (error) {
    if (typing && error instanceof ApiError && error.problem.code === "no-player") {
      showInstead("#name-wanted");
    } else if (!signal.aborted) {
      showInstead("#stats-problem");
      setText(find("#stats-problem"), errorText(error));
    }
  }
}

const outcomes = ["#statistics", "#no-results", "#name-wanted", "#stats-problem"] as const;

function showInstead(shown: (typeof outcomes)[number]): void {
  for (const outcome of outcomes) {
    find(outcome).hidden = outcome !== shown;
  }
}

function draw({ total, bySpeed, byReason, bySide }: Statistics): void {
  showInstead(games(total) > 0 ? "#statistics" : "#no-results");
  find("#total").replaceChildren(colourChart(total));

  const personal = bySide.length > 0;
  find("#outcomes").replaceChildren(outcomeChart(total));
  find("#player-results").hidden = !personal;
  find("#by-side").hidden = !personal;

  const fill = (table: string, tallies: NamedTally[], describe: (name: string) => string) => {
    const rows = tallies.map((tally) => row(describe(tally.name), tally, personal));
    find(`${table} tbody`).replaceChildren(...rows);
  };
  fill("#by-speed", bySpeed, (speed) => t(`club.speed.${speed}`));
  fill("#by-side", bySide, (side) => t(`club.as.${side}`));
  fill("#by-reason", byReason, describeReason);
}

function row(name: string, tally: Tally, personal: boolean): HTMLElement {
  const { won = 0, lost = 0 } = tally;
  const summary = personal
    ? t("club.stats.record", { Won: formatNumber(won), Lost: formatNumber(lost) })
    : formatNumber(games(tally));
  const caption = html(
    "div",
    { class: "caption" },
    name,
    html("span", { class: "muted" }, summary),
  );
  const bar = resultBar(tally);
  // The cells beside it give the same figures.
  bar.setAttribute("aria-hidden", "true");
  const cells = [tally.red, tally.draw, tally.black].map((count) =>
    html(
      "td",
      { class: "number" },
      html("div", { class: "count" }, formatNumber(count)),
      html("div", { class: "muted small" }, formatPercent(count / games(tally))),
    ),
  );
  return html("tr", {}, html("th", { scope: "row" }, caption, bar), ...cells);
}

form.addEventListener("change", () => load());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void load();
});
suggestMembers(playerField);
onTypingPause(playerField, () => playerField.value !== loadedName && load({ typing: true }));
prefill();
void load();
