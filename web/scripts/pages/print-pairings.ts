import { wirePrintButton } from "../site/print.ts";

wirePrintButton();
