// Tells the styles how tall the status and the controls are, so that a phone's board leaves room.

import { find } from "../site/dom.ts";

export function watchDockSize(): void {
  const page = find(".game");
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const { height } = target.getBoundingClientRect();
      page.style.setProperty(`--${target.id}-height`, `${Math.ceil(height)}px`);
    }
  });
  observer.observe(find("#status"));
  observer.observe(find("#controls"));
}
