import { onSubmit } from "../club/form.ts";
import { post } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";

const form = find<HTMLFormElement>("#request-reset");
const status = find('[role="status"]', form);

onSubmit(form, async ({ account = "" }) => {
  setText(status, "");
  await post("/email/reset-request", { body: { account } });
  setText(status, t("mail.forgotten.sent"));
});
