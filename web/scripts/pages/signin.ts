import { onSubmit } from "../club/form.ts";
import { wireShowPassword } from "../club/show-password.ts";
import { post } from "../site/api.ts";
import { leaveFor } from "../site/busy.ts";
import { find } from "../site/dom.ts";

const form = find<HTMLFormElement>("#credentials");
const next = new URLSearchParams(location.search).get("next");

/** Returns where to go once signed in, which is never another site. */
function destination(): string {
  const lobby = "/lobby";
  try {
    const address = new URL(next || lobby, location.href);
    return address.origin === location.origin ? address.href : lobby;
  } catch {
    return lobby;
  }
}

onSubmit(form, async ({ name = "", password = "" }) => {
  const route = form.dataset.route === "/accounts" ? "/accounts" : "/sessions";
  await post(route, { body: { name, password } });
  await leaveFor(destination(), "replace");
});

wireShowPassword();

const otherForm = document.querySelector<HTMLAnchorElement>("#other-form");
if (otherForm && next) {
  const address = new URL(otherForm.href);
  address.searchParams.set("next", next);
  otherForm.href = address.href;
}
