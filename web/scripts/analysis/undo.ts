// The button and the keys that bring deleted moves back.

import { setAria } from "../site/aria.ts";
import { find } from "../site/dom.ts";
import { isTyping } from "../site/keys.ts";
import type { Study } from "./study.ts";

export function wireUndo(study: Study): void {
  const button = find("#undo-delete");
  const undo = () => {
    const restored = study.tree.restore();
    if (restored) {
      study.go(restored);
      study.edited();
    }
  };
  button.addEventListener("click", undo);
  document.addEventListener("keydown", (event) => {
    const withCommand = (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (withCommand && event.key.toLowerCase() === "z" && !isTyping(event)) {
      event.preventDefault();
      undo();
    }
  });
  study.on(["tree"], () => {
    setAria(button, "disabled", !study.tree.canRestore);
  });
}
