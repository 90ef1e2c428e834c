// The page's address always leads back to what is on the board: its fragment numbers the node.

import type { Study } from "./study.ts";
import { follow, type MoveNode, type MoveTree } from "./tree.ts";

// Safari throws when the address changes many times in a few seconds.
const settleMilliseconds = 300;

/** These parameters say how the board is shown. The others say what it was opened from. */
const viewParameters = ["side", "view", "source", "player", "as", "from", "to"];

export function addressOf({ saver, tree, current }: Study): URL {
  const address = new URL(location.href);
  if (saver.entry) {
    const kept = [...address.searchParams].filter(([name]) => viewParameters.includes(name));
    address.pathname = `/analysis/${saver.entry.id}`;
    address.search = new URLSearchParams(kept).toString();
  }
  address.hash = String(tree.nodes().indexOf(current));
  return address;
}

/** Returns the node that the address asks for. */
export function addressedNode(tree: MoveTree): MoveNode {
  const query = new URLSearchParams(location.search);
  const numbered = /^#\d+$/.test(location.hash) && tree.nodes()[Number(location.hash.slice(1))];
  if (numbered) {
    return numbered;
  }
  if (query.has("ply")) {
    return follow(tree.root, Number(query.get("ply")));
  }
  return query.has("moves") ? follow(tree.root) : tree.root;
}

export function keepAddress(study: Study): void {
  let timer: number | undefined;
  const update = () => history.replaceState(null, "", addressOf(study));
  study.on(["place"], () => {
    clearTimeout(timer);
    timer = setTimeout(update, settleMilliseconds);
  });
  study.on(["saving"], () => study.saver.state === "saved" && update());
  addEventListener("hashchange", () => study.go(addressedNode(study.tree)));
}
