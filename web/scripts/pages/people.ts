import { onSubmit } from "../club/form.ts";
import { suggestMembers } from "../club/member-search.ts";
import { changeRelation, type Relation, wireRelations } from "../club/relations.ts";
import { isMember } from "../site/api.ts";
import { find, setText } from "../site/dom.ts";
import { language, t } from "../site/i18n.ts";
import { showList } from "../site/live-list.ts";
import { LiveSocket } from "../site/socket.ts";

function wireForm(relation: Relation): void {
  const form = find<HTMLFormElement>(`#${relation}-form`);
  suggestMembers(find("input", form));
  onSubmit(form, async ({ name = "" }) => {
    if (await changeRelation(relation, name.trim())) {
      form.reset();
    }
  });
}

if (isMember()) {
  wireForm("follow");
  wireForm("block");
  wireRelations(find("#people"));
  new LiveSocket("/pages/people/socket", {
    address: () => ({ query: { lang: language } }),
    onMessage: ({ list }) => showList(list),
    onConnection: (connected) => {
      setText(find("#people-offline"), connected ? "" : t("site.unreachable"));
    },
  });
}
