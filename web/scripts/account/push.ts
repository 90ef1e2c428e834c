// The card that turns this device's pushes on and off.

import { findObstacle, isPushOn, turnPushOff, turnPushOn } from "../device/push.ts";
import { toast, toastError } from "../site/announce.ts";
import { ApiError, post } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

export function wirePush(): void {
  const toggle = find("#push-toggle");
  const test = find("#push-test");
  let on = false;

  const show = (advice = "") => {
    const obstacle = findObstacle();
    on &&= !obstacle;
    setText(find("#push-advice"), obstacle ? t(`device.push.obstacle.${obstacle}`) : advice);
    setText(toggle, on ? t("device.push.turn_off") : t("device.push.turn_on"));
    toggle.classList.toggle("primary", !on);
    find("#push-buttons").hidden = obstacle !== undefined;
    find("#push-on").hidden = !on;
    test.hidden = !on;
  };

  const refresh = async () => {
    try {
      on = !findObstacle() && (await isPushOn());
    } finally {
      show();
    }
  };

  onPress(toggle, async () => {
    if (on) {
      await turnPushOff();
      on = false;
      show();
      return;
    }
    try {
      on = await turnPushOn();
      show(on ? "" : t("device.push.not_allowed"));
    } catch (error) {
      show(error instanceof ApiError ? error.message : t("device.push.no_service"));
    }
  });

  onPress(test, async () => {
    await post("/push/test").finally(refresh);
    toast(t("device.push.test_sent"));
  });

  refresh().catch(toastError);
  // People leave the page to lift a block in the browser's settings.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) {
      refresh().catch(() => {});
    }
  });
}
