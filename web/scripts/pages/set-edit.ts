// The author's page of a set.

import { wireAdding } from "../sets/adding.ts";
import { showHeading, wireHeading } from "../sets/heading.ts";
import { ItemList } from "../sets/item-list.ts";
import { find } from "../site/dom.ts";
import { LiveSocket } from "../site/socket.ts";

const set = find("#set").dataset.set ?? "";
const list = new ItemList(set);

wireAdding(set, list);
wireHeading(set);
new LiveSocket("/coach/sets/{set}/socket", {
  address: () => ({ path: { set } }),
  onMessage: (news) => {
    showHeading(news);
    list.follow();
  },
});
