import { onPreference } from "../site/preferences.ts";
import { wirePrintButton } from "../site/print.ts";

wirePrintButton();

// The server draws the diagrams and writes the moves.
onPreference("pieces", () => location.reload());
onPreference("notation", () => location.reload());
