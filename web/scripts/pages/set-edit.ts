// The author's page of a set.

import { wireAdding } from "../sets/adding.ts";
import { wireHeading } from "../sets/heading.ts";
import { ItemList } from "../sets/item-list.ts";
import { find } from "../site/dom.ts";

const set = find("#set").dataset.set ?? "";

wireAdding(set, new ItemList(set));
wireHeading(set);
