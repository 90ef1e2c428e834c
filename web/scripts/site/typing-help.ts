// The sentence that says how to type a move, with an example that fits the board's labels.

import { moveName } from "./board-words.ts";
import { find, setText } from "./dom.ts";
import { t } from "./i18n.ts";
import { onPreference } from "./preferences.ts";

export function showTypingHelp(): void {
  const draw = () => {
    setText(find("#typing-help"), t("table.keys.type", { Example: moveName("h2e2") }));
  };
  draw();
  onPreference("notation", draw);
}
