import { openLink } from "../club/email-link.ts";
import { post } from "../site/api.ts";
import { find } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

openLink(
  ({ name, address }) => t("mail.confirm.question", { Name: name, Address: address }),
  async (token) => {
    await post("/email/confirmation", { body: { token } });
    find("#use-link").hidden = true;
    find("#done").hidden = false;
    find("#done").focus();
  },
);
