import { find } from "./dom.ts";

/** Shows the page's button for printing, which would do nothing without scripts. */
export function wirePrintButton(): void {
  const button = find("#print");
  button.hidden = false;
  button.addEventListener("click", () => window.print());
}
