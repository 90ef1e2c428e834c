import { find } from "../site/dom.ts";

/** Connects the box that shows a form's password, if the page has one. */
export function wireShowPassword(): void {
  const box = document.querySelector<HTMLInputElement>("#show-password");
  box?.addEventListener("change", () => {
    find<HTMLInputElement>('[name="password"]').type = box.checked ? "text" : "password";
  });
}
