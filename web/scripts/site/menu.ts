// The header's menu, where it is a sheet behind a button.

import { find } from "./dom.ts";

export function wireMenu(): void {
  const menu = find("#menu");
  const button = find(".menu-button");
  const isOpen = () => menu.classList.contains("open");
  const setOpen = (open: boolean) => {
    menu.classList.toggle("open", open);
    button.setAttribute("aria-expanded", String(open));
  };
  const closeIfOutside = ({ target }: Event) => {
    if (!menu.contains(target as Node) && !button.contains(target as Node)) {
      setOpen(false);
    }
  };

  button.addEventListener("click", () => {
    setOpen(!isOpen());
    // The menu comes before its button in the page, so the Tab key would not reach it.
    if (isOpen()) {
      find("a", menu).focus();
    }
  });
  document.addEventListener("pointerdown", closeIfOutside);
  document.addEventListener("focusin", closeIfOutside);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isOpen()) {
      setOpen(false);
      button.focus();
    }
  });
}
