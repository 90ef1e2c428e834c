import { onSubmit } from "../club/form.ts";
import { post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { findAll } from "../site/dom.ts";

for (const form of findAll<HTMLFormElement>("#join")) {
  onSubmit(form, async ({ name = "" }) => {
    await post("/account/classes", { body: { code: form.dataset.code ?? "", name } });
    await leaveFor("/classes", "replace");
  });
}
