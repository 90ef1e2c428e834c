// The card that says how to put the site on the home screen.

import { isAppleMobile, isInstalled } from "../device/platform.ts";
import { onPress } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

/** Only Chrome and its relatives let a page start the installation. */
interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

export function wireInstall(): void {
  const card = find("#install");
  const steps = find("#install-steps");
  const button = find("#install-now");
  let offer: InstallOffer | undefined;

  const keepOffer = (latest?: InstallOffer) => {
    offer = latest;
    button.hidden = !offer;
    steps.hidden = Boolean(offer);
  };

  card.hidden = isInstalled();
  if (isAppleMobile()) {
    setText(steps, t("device.install.apple_steps"));
  }
  addEventListener("beforeinstallprompt", (event) => keepOffer(event as InstallOffer));
  addEventListener("appinstalled", () => {
    card.hidden = true;
  });
  onPress(button, async () => {
    await offer?.prompt();
    // An offer can be used only once.
    keepOffer();
  });
}
