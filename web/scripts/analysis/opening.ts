// The opening of the line that is shown, and what the game's file says of its own.

import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { showOpening } from "../site/opening.ts";
import type { Study } from "./study.ts";
import type { MoveTree } from "./tree.ts";

export function wireOpening(study: Study): void {
  study.on(["place", "position"], () => {
    // The last name stays until the server has answered, so that stepping does not flicker.
    const { position } = study.current;
    if (position) {
      showOpening(find("#opening"), position.opening);
    }
  });
  study.on(["tree"], () => drawRecordedOpening(study.tree));
}

function drawRecordedOpening(tree: MoveTree): void {
  const recorded = ["ECCO", "Opening", "Variation"].map((tag) => tree.tag(tag)).filter(Boolean);
  const note = find("#recorded-opening");
  // A game of this site has the tags too, but they only repeat the line's name in English.
  note.hidden = recorded.length === 0 || tree.tag("Site") === "Chuhe";
  setText(note, t("library.recorded_opening", { Opening: recorded.join(" ") }));
}
