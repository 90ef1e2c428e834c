// Where the QR code of a sign-in card leads. It asks for one tap, or a link from anybody could
// sign a guest in to a stranger's account, and take the guest's games there.

import { onSubmit } from "../club/form.ts";
import { ApiError, post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

const form = find<HTMLFormElement>("#welcome");
let card = { name: "", password: "" };
let destination = "/club";

function readCard(): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  card = { name: fields.get("n") ?? "", password: fields.get("p") ?? "" };
  destination = fields.has("c") ? "/classes" : "/club";
  const isWhole = card.name !== "" && card.password !== "";
  form.hidden = !isWhole;
  find("#unread").hidden = isWhole;
  setText(find("h1", form), t("room.card.hello", { Name: card.name }));
  setText(find('[role="alert"]', form), "");
}

onSubmit(form, async () => {
  try {
    if (card.name !== form.dataset.signedIn) {
      await post("/sessions", { body: card });
    }
  } catch (error) {
    if (error instanceof ApiError && error.problem.code === "wrong-credentials") {
      throw new ApiError({ ...error.problem, detail: t("room.card.ended") });
    }
    throw error;
  }
  // Replaced, so that Back does not lead the next child to this card.
  await leaveFor(destination, "replace");
});

readCard();
addEventListener("hashchange", readCard);
