// The items of a coach's set, one after another in the trainer.

import type { CoachOutline, CoachQuestion } from "#api";
import { leaveFor } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { setTitle } from "../site/title.ts";
import { itemOf } from "../trainer/exercise.ts";
import { Trainer } from "../trainer/trainer.ts";

const page = find("#trainer").dataset;
const set: CoachOutline = JSON.parse(page.outline ?? "");
const question = (id?: string) => set.items.find((each) => each.id === id);

const trainer = new Trainer({
  onNext: ({ item }) => begin(set.items.find((_, at) => set.items[at - 1]?.id === item)),
  describeTask: ({ item, kind, task }) =>
    kind === "read" ? task : [question(item)?.goal, task].filter(Boolean).join("\n"),
});

function begin(item: CoachQuestion | undefined): Promise<unknown> {
  if (!item) {
    return leaveFor(`/sets/${set.id}`);
  }
  history.replaceState(null, "", `/sets/${set.id}/items/${item.id}`);
  setTitle(`${item.title} · ${set.title}`);
  setText(find("#item-title"), item.title);
  setText(find("#place"), `${item.number} / ${set.items.length}`);
  return trainer.open(itemOf(set.exerciseSet, item.id));
}

void begin(question(page.first));
