// The game's terms, and the ways to take it elsewhere: files, pictures and the analysis board.

import { apiURL } from "../site/api.ts";
import { copyText } from "../site/clipboard.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { showOpening } from "../site/opening.ts";
import { preference } from "../site/preferences.ts";
import type { Query } from "../site/routes.ts";
import type { GameBoard } from "./game-board.ts";
import type { LiveGame, Presence } from "./live-game.ts";
import { describeTime, isOver } from "./words.ts";

type Format = Query<"get", "/games/{id}/download">["format"];

export function wireDetails(game: LiveGame, board: GameBoard): void {
  setText(find("#time-control"), describeTime(game.terms.clock));
  find("#copy-fen").addEventListener("click", () => copyText(board.shownFEN));
}

export function drawDetails(game: LiveGame, board: GameBoard, presence?: Presence): void {
  const { terms, state, side } = game;
  if (state.reason === "no-show") {
    setText(find("#game-kind"), t("table.unrated"));
  }
  for (const notice of findAll("#no-moves")) {
    notice.hidden = state.ply > 0;
  }

  showOpening(find("#opening"), state.opening);

  const spectators = presence?.spectators ?? 0;
  const audience = find("#spectators");
  audience.hidden = spectators === 0;
  setText(find("span", audience), t("table.spectators", { Count: spectators }));

  const analysis = find<HTMLAnchorElement>("#analysis-link");
  analysis.hidden = !terms.permissions.engineHelp && side !== undefined && !isOver(state);
  analysis.href = `/analysis?game=${terms.id}&ply=${board.shownPly}`;

  find<HTMLInputElement>("#fen").value = board.shownFEN;
  for (const link of findAll<HTMLAnchorElement>("a[data-format]")) {
    link.href = apiURL("/games/{id}/download", {
      path: game.path,
      query: {
        format: link.dataset.format as Format,
        ply: "position" in link.dataset ? board.shownPly : undefined,
        notation: preference("notation"),
        pieces: preference("pieces"),
        below: board.orientation,
      },
    });
  }
}
