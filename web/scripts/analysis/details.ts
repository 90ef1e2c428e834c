// The game's title and tags, how its saving stands, and the ways on from the current position.

import type { Board } from "../board/board.ts";
import { readTurn } from "../board/position.ts";
import { post } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { find, findAll, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { playerLink } from "../site/player-link.ts";
import { defaultRules } from "../site/rule-sets.ts";
import { setTitle } from "../site/title.ts";
import { chosenEngine } from "./engine-choice.ts";
import type { Study } from "./study.ts";

export function wireDetails(study: Study, board: Board): void {
  const fields = findAll<HTMLInputElement>("#details input");
  const result = find<HTMLSelectElement>("#details select");
  find("[data-opens=details]").addEventListener("click", () => {
    for (const field of fields) {
      field.value = study.tree.tag(field.name);
    }
    result.value = study.tree.result;
  });
  for (const field of fields) {
    field.addEventListener("input", () => {
      study.tree.setTag(field.name, field.value.trim());
      study.edited({ typing: true });
    });
  }
  result.addEventListener("change", () => {
    study.tree.result = result.value as typeof study.tree.result;
    study.edited();
  });
  onPress(find("#review"), () => review(study, board));

  study.on(["tree"], () => drawTitle(study));
  study.on(["saving"], () => drawSaving(study));
  study.on(["place", "position"], () => drawLinks(study));
}

function drawTitle({ tree }: Study): void {
  const title = tree.title || t("site.nav.analysis");
  find("#title").replaceChildren(...linkedPlayers(tree, title));
  setTitle(title);
  const facts = [tree.tag("Event"), tree.tag("Date")].filter((fact) => fact && fact !== title);
  setText(find("#facts"), facts.join(" · "));
  find("#review").hidden = tree.root.children.length === 0;
}

/** Makes links of the names in a title that consists of the two players. */
function linkedPlayers(tree: Study["tree"], title: string): (HTMLElement | string)[] {
  const [red, black] = [tree.tag("Red") || "?", tree.tag("Black") || "?"];
  const link = (name: string) => (["?", t("play.guest")].includes(name) ? name : playerLink(name));
  return title === `${red} – ${black}` ? [link(red), " – ", link(black)] : [title];
}

function drawSaving({ saver }: Study): void {
  const note = find("#saving");
  note.dataset.state = saver.state;
  setText(note, t(`analysis.saving.${saver.state}`, { Cause: saver.failure ?? "" }));
}

function drawLinks({ current, tree }: Study): void {
  const { fen, position } = current;
  const rules = tree.rules ?? defaultRules;
  const terms = { opponent: "computer", side: readTurn(fen), fen, rules };
  const play = find<HTMLAnchorElement>("#play-on");
  play.href = `/new?${new URLSearchParams(terms)}`;
  play.hidden = position?.legal.length === 0;
  const challenge = find<HTMLAnchorElement>("#challenge-from");
  challenge.href = `/lobby?${new URLSearchParams({ side: terms.side, fen, rules })}`;
  challenge.hidden = play.hidden;
  find<HTMLAnchorElement>("#edit-position").href = `/editor?${new URLSearchParams({ fen })}`;
}

async function review(study: Study, board: Board): Promise<void> {
  if (study.saver.state === "saving") {
    await study.saver.saveNow();
  }
  const { id } = await post("/reviews", {
    body: { tree: study.tree.list(), engine: chosenEngine() },
  });
  location.assign(`/review/${id}?side=${board.orientation}`);
}
