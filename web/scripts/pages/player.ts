import type { Profile } from "#api";
import { showHistory } from "../club/history.ts";
import { RatingGraph } from "../club/rating-graph.ts";
import { wireRelations } from "../club/relations.ts";
import { outcomeChart } from "../club/ring-chart.ts";
import { finishCards } from "../game/cards.ts";
import { describeAbsence } from "../game/holidays.ts";
import { toastError } from "../site/announce.ts";
import { get } from "../site/api.ts";
import { isAria, setAria } from "../site/aria.ts";
import { leaveFor } from "../site/busy.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { formatDate, t } from "../site/i18n.ts";
import type { Query } from "../site/routes.ts";

const profile: Profile = JSON.parse(find("#profile").dataset.player ?? "");
const path = { name: profile.name };

function wireRatings(): void {
  const tiles = findAll("#ratings button");
  if (tiles.length === 0) {
    return;
  }
  const graph = new RatingGraph(find("#graph"));
  const choose = async (chosen: HTMLElement) => {
    for (const tile of tiles) {
      setAria(tile, "pressed", tile === chosen);
    }
    const speed = chosen.dataset.speed as Query<"get", "/players/{name}/ratings">["speed"];
    const { points } = await get("/players/{name}/ratings", { path, query: { speed } });
    if (isAria(chosen, "pressed")) {
      graph.show(points);
    }
  };
  for (const tile of tiles) {
    tile.addEventListener("click", () => choose(tile).catch(toastError));
  }
  tiles[0]?.click();
}

setText(find("#member-since"), t("club.member_since", { Date: formatDate(profile.registeredAt) }));
if (profile.holiday) {
  setText(find("#on-holiday"), describeAbsence(profile.holiday));
}
find("#results").append(outcomeChart(profile.results));
wireRatings();
wireRelations(find("#profile"), () => leaveFor(location.pathname, "replace"));
finishCards();
showHistory(profile).catch(toastError);
