import type { NetworkChange } from "#api";
import { onSubmit } from "../club/form.ts";
import { wireShowPassword } from "../club/show-password.ts";
import { toastError } from "../site/announce.ts";
import { isMember, post } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { confirmAction } from "../site/dialog.ts";
import { findAll } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

/** Each step changes the header or a later step, so the server draws the page again. */
function redraw(): Promise<unknown> {
  location.reload();
  return new Promise(() => {});
}

async function changeNetwork(body: NetworkChange): Promise<void> {
  await post("/admin/network", { body });
  await redraw();
}

wireShowPassword();

for (const form of findAll<HTMLFormElement>("#first-organiser")) {
  onSubmit(form, async ({ name = "", password = "" }) => {
    if (isMember()) {
      await post("/setup/organiser");
    } else {
      await post("/setup/account", { body: { name, password } });
    }
    await redraw();
  });
}

for (const form of findAll<HTMLFormElement>("#club-name")) {
  onSubmit(form, async ({ name = "" }) => {
    await post("/admin/name", { body: { name } });
    await redraw();
  });
}

for (const button of findAll("#open-network")) {
  onPress(button, () => changeNetwork({ open: true }));
}

for (const button of findAll("#close-network")) {
  onPress(button, async () => {
    if (await confirmAction(t("room.network.confirm_close"), t("room.network.close"))) {
      await changeNetwork({ open: false });
    }
  });
}

for (const choice of findAll<HTMLInputElement>("#addresses input")) {
  choice.addEventListener("change", () => {
    changeNetwork({ joinURL: choice.value }).catch(toastError);
  });
}
