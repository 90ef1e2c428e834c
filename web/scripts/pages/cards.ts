import { keepKeys, keptKeys, newKey } from "../cards/keys.ts";
import { chosenPeople, showPeople } from "../cards/people.ts";
import { cardRoutes } from "../cards/routes.ts";
import { onSubmit } from "../club/form.ts";
import { toastError } from "../site/announce.ts";
import { onPress } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";

const routes = cardRoutes(find("#cards").dataset.class);
const paste = find<HTMLFormElement>("#paste");
const review = find<HTMLFormElement>("#review");

/** Stays the same while one list is reviewed, so that pressing again cannot make a second set. */
let key = "";

function showStep(step: HTMLFormElement): void {
  paste.hidden = step !== paste;
  review.hidden = step !== review;
}

async function drawSheet(): Promise<void> {
  showList(await routes.draw({ keys: keptKeys() }));
}

onSubmit(paste, async ({ text = "" }) => {
  const { people } = await routes.plan({ text });
  await drawSheet(); // an order whose reply was lost may be why these names are taken
  key = newKey();
  showPeople(people);
  setText(find('[role="alert"]', review), "");
  showStep(review);
  find("h2", review).focus();
});

onSubmit(review, async () => {
  keepKeys([...keptKeys(), key]);
  setText(find("#making"), t("room.cards.making"));
  try {
    await routes.make({ key, ...chosenPeople(review) });
    await drawSheet();
  } finally {
    setText(find("#making"), "");
  }
  paste.reset();
  showStep(paste);
  find("#sheet h2").focus();
  find("#sheet").scrollIntoView();
});

find("#back").addEventListener("click", () => {
  showStep(paste);
  find("textarea", paste).focus();
});

find("#print").addEventListener("click", () => print());

onPress(find("#forget"), async () => {
  if (await confirmAction(t("room.cards.confirm_forget"), t("room.cards.forget"))) {
    keepKeys([]);
    await drawSheet();
  }
});

drawSheet().catch(toastError);
