// ARIA states, as attributes: Firefox 115 lacks properties such as `ariaPressed`.

type State = "busy" | "disabled" | "pressed";

export function setAria(element: Element, state: State, on: boolean): void {
  element.setAttribute(`aria-${state}`, String(on));
}

export function isAria(element: Element, state: State): boolean {
  return element.getAttribute(`aria-${state}`) === "true";
}

/** Marks or unmarks the move of a line that the board shows. */
export function setCurrentStep(element: Element, current: boolean): void {
  if (current) {
    element.setAttribute("aria-current", "step");
  } else {
    element.removeAttribute("aria-current");
  }
}
