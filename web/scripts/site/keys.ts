// Keyboard shortcuts of a whole page.

/** Reports whether an event belongs to a field or a dialog, and not to the page. */
export function isTyping({ target }: Event): boolean {
  const fields = "input:not([type=checkbox]), select, textarea, dialog[open]";
  return target instanceof Element && target.closest(fields) !== null;
}

/** Runs the action for a key that is pressed without Ctrl, Alt or Meta, unless the user is typing. */
export function wireKeys(actions: Record<string, () => void>): void {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (action && !modified && !isTyping(event)) {
      event.preventDefault();
      action();
    }
  });
}
