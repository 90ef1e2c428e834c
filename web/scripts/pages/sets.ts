// The list of a member's sets, and the making of a new one.

import { onSubmit } from "../club/form.ts";
import { post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";

const form = document.querySelector<HTMLFormElement>("#new-set");
if (form) {
  onSubmit(form, async ({ title }) => {
    const { id } = await post("/coach/sets", { body: { title } });
    await leaveFor(`/sets/${id}/edit`);
  });
}
